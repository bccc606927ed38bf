/* Building shaders by hand, against Mesa's headers or ours. */
#pragma once

#include "common.h"
#include "nir.h"
#include "nir_xfb_info.h"

/* Mesa's headers cannot declare it. */
const char *nirlayout_take_error(void);

static const nir_shader_compiler_options no_options;

static inline nir_shader *
new_shader_in(void *mem_ctx)
{
#if HOST_VERSION >= 2601
   return nir_shader_create(mem_ctx, MESA_SHADER_GEOMETRY, &no_options);
#else
   return nir_shader_create(mem_ctx, MESA_SHADER_GEOMETRY, &no_options, NULL);
#endif
}

static inline nir_shader *
new_shader(void)
{
   return new_shader_in(NULL);
}

static inline glsl_struct_field
member(const glsl_type *type, const char *name)
{
   return (glsl_struct_field){.type = type, .name = name, .location = -1, .component = -1, .offset = -1};
}

/* Captured at the start of buffer 0, until the caller says otherwise. */
static inline nir_variable *
add_capture(nir_shader *shader, const glsl_type *type, const char *name)
{
   nir_variable *var = nir_variable_create(shader, nir_var_shader_out, type, name);
   var->data.location = VARYING_SLOT_VAR0;
   var->data.explicit_xfb_buffer = true;
   var->data.explicit_offset = true;
   return var;
}

static bool earlier_info_freed;

static inline void
note_freed(void *info)
{
   (void)info;
   earlier_info_freed = true;
}

/* Gives the shader an info with no outputs, whose end sets `earlier_info_freed`. */
static inline nir_xfb_info *
add_earlier_info(nir_shader *shader)
{
   shader->xfb_info = rzalloc_size(shader, nir_xfb_info_size(0));
   ralloc_set_destructor(shader->xfb_info, note_freed);
   earlier_info_freed = false;
   return shader->xfb_info;
}
