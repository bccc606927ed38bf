// The constants of nir.h, and its loops over variables. Include that header.
// SPDX-License-Identifier: MIT
#ifndef NIRLAYOUT_COMPILER_NIR_NIR_MACROS_H
#define NIRLAYOUT_COMPILER_NIR_NIR_MACROS_H

#define NIR_FALSE 0u
#define NIR_TRUE 0xffffffffu
#define NIR_MAX_VEC_COMPONENTS 16
#define NIR_MAX_MATRIX_COLUMNS 4
#define NIR_STREAM_PACKED 0x100
#define NIR_VARIABLE_NO_INDEX (~0)

// A variable starts with its link. The tail sentinel, which has no next, gives NULL.
#define NIRLAYOUT_VARIABLE_AFTER(link) ((link).next->next ? (nir_variable *)(void *)(link).next : NULL)

#define nir_foreach_variable_in_list(v, list)                                  \
   for (nir_variable *v = NIRLAYOUT_VARIABLE_AFTER((list)->head_sentinel); v; \
        v = NIRLAYOUT_VARIABLE_AFTER(v->node))

// The body of a _safe loop may remove or free its variable.
#define nir_foreach_variable_in_list_safe(v, list)                                        \
   for (nir_variable *v = NIRLAYOUT_VARIABLE_AFTER((list)->head_sentinel), *v##_next = v; \
        v && (v##_next = NIRLAYOUT_VARIABLE_AFTER(v->node), 1); v = v##_next)

#define nir_foreach_variable_in_shader(v, s) nir_foreach_variable_in_list(v, &(s)->variables)
#define nir_foreach_variable_in_shader_safe(v, s) nir_foreach_variable_in_list_safe(v, &(s)->variables)

#define nir_foreach_variable_with_modes(v, s, modes) \
   nir_foreach_variable_in_shader(v, s) if (v->data.mode & (modes))
#define nir_foreach_variable_with_modes_safe(v, s, modes) \
   nir_foreach_variable_in_shader_safe(v, s) if (v->data.mode & (modes))

#define nir_foreach_shader_in_variable(v, s) nir_foreach_variable_with_modes(v, s, nir_var_shader_in)
#define nir_foreach_shader_out_variable(v, s) nir_foreach_variable_with_modes(v, s, nir_var_shader_out)
#define nir_foreach_uniform_variable(v, s) nir_foreach_variable_with_modes(v, s, nir_var_uniform)
#define nir_foreach_image_variable(v, s) nir_foreach_variable_with_modes(v, s, nir_var_image)

#define nir_foreach_shader_in_variable_safe(v, s) nir_foreach_variable_with_modes_safe(v, s, nir_var_shader_in)
#define nir_foreach_shader_out_variable_safe(v, s) nir_foreach_variable_with_modes_safe(v, s, nir_var_shader_out)
#define nir_foreach_uniform_variable_safe(v, s) nir_foreach_variable_with_modes_safe(v, s, nir_var_uniform)
#define nir_foreach_image_variable_safe(v, s) nir_foreach_variable_with_modes_safe(v, s, nir_var_image)

#endif
