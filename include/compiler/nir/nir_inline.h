// The inline functions of nir.h. Include that header.
// SPDX-License-Identifier: MIT
#ifndef NIRLAYOUT_COMPILER_NIR_NIR_INLINE_H
#define NIRLAYOUT_COMPILER_NIR_NIR_INLINE_H

#include "nir.h"

// Whether a variable is an array over the vertices of a patch or of a geometry shader's primitive.
// This is Mesa 21.2's question. nir_is_arrayed_io also counts views, mesh outputs and the
// per-vertex inputs of a fragment shader.
static inline bool
nir_is_per_vertex_io(const nir_variable *var, gl_shader_stage stage)
{
   const bool has_vertex_arrays = stage == MESA_SHADER_TESS_CTRL
      ? var->data.mode == nir_var_shader_in || var->data.mode == nir_var_shader_out
      : var->data.mode == nir_var_shader_in && (stage == MESA_SHADER_TESS_EVAL || stage == MESA_SHADER_GEOMETRY);
   return has_vertex_arrays && nir_is_arrayed_io(var, stage);
}

// Whether a variable lives outside any function.
static inline bool nir_variable_is_global(const nir_variable *var) { return var->data.mode != nir_var_function_temp; }

// Whether a variable is a uniform block, a storage block or either, or is a member of one.
static inline bool nir_variable_is_in_ubo(const nir_variable *var) { return var->interface_type && var->data.mode == nir_var_mem_ubo; }
static inline bool nir_variable_is_in_ssbo(const nir_variable *var) { return var->interface_type && var->data.mode == nir_var_mem_ssbo; }
static inline bool nir_variable_is_in_block(const nir_variable *var) { return nir_variable_is_in_ubo(var) || nir_variable_is_in_ssbo(var); }

// Allocates a variable of zeros under `shader`, in no list. Returns NULL if memory runs out.
static inline nir_variable *nir_variable_create_zeroed(nir_shader *shader) { return rzalloc(shader, nir_variable); }

// The invocations in one workgroup.
static inline unsigned
nir_static_workgroup_size(const nir_shader *shader)
{
   const uint16_t *size = shader->info.workgroup_size;
   return (unsigned)size[0] * size[1] * size[2];
}

// Whether `float_controls_execution_mode` has a rule for floats of `bit_size`. Each rule's bits for
// 32 and 64 follow its bit for 16.
static inline bool
nirlayout_has_float_control(unsigned mode, unsigned bit_size, unsigned for_16_bits)
{
   return (bit_size == 16 || bit_size == 32 || bit_size == 64) && (mode & for_16_bits * (bit_size / 16));
}
static inline bool nir_is_denorm_preserve(unsigned mode, unsigned bits) { return nirlayout_has_float_control(mode, bits, FLOAT_CONTROLS_DENORM_PRESERVE_FP16); }
static inline bool nir_is_denorm_flush_to_zero(unsigned mode, unsigned bits) { return nirlayout_has_float_control(mode, bits, FLOAT_CONTROLS_DENORM_FLUSH_TO_ZERO_FP16); }
static inline bool nir_is_rounding_mode_rtne(unsigned mode, unsigned bits) { return nirlayout_has_float_control(mode, bits, FLOAT_CONTROLS_ROUNDING_MODE_RTE_FP16); }
static inline bool nir_is_rounding_mode_rtz(unsigned mode, unsigned bits) { return nirlayout_has_float_control(mode, bits, FLOAT_CONTROLS_ROUNDING_MODE_RTZ_FP16); }

// Whether `float_controls_execution_mode` rounds floats of any width to even, towards zero, or either.
static inline bool nir_has_any_rounding_mode_rtne(unsigned mode) { return mode & 7u * FLOAT_CONTROLS_ROUNDING_MODE_RTE_FP16; }
static inline bool nir_has_any_rounding_mode_rtz(unsigned mode) { return mode & 7u * FLOAT_CONTROLS_ROUNDING_MODE_RTZ_FP16; }
static inline bool nir_has_any_rounding_mode_enabled(unsigned mode) { return nir_has_any_rounding_mode_rtne(mode) || nir_has_any_rounding_mode_rtz(mode); }

// Mesa 26.1's nir_shader_create, which takes no info.
static inline nir_shader *
nirlayout_shader_create_without_info(void *mem_ctx, gl_shader_stage stage, const nir_shader_compiler_options *options)
{
   return nir_shader_create(mem_ctx, stage, options, NULL);
}

// Mesa 26.1's nir_assign_io_var_locations, which stores the count in `num_inputs` or `num_outputs`.
static inline void
nirlayout_assign_and_count_io_locations(nir_shader *shader, nir_variable_mode mode)
{
   uint32_t *count = !shader ? NULL : mode == nir_var_shader_in ? &shader->num_inputs : &shader->num_outputs;
   nir_assign_io_var_locations(shader, mode, count, shader ? shader->info.stage : MESA_SHADER_NONE);
}

// The number of arguments chooses between two of Mesa's signatures. A compound literal can count as
// many, so up to 20 mean the longer one.
#define NIRLAYOUT_ARGUMENT_21(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, chosen, ...) chosen
#define NIRLAYOUT_BY_COUNT(two, three, n, ...) \
   NIRLAYOUT_ARGUMENT_21(__VA_ARGS__, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, three, two, n, n)
#define nir_shader_create(...) \
   NIRLAYOUT_BY_COUNT((nir_shader_create), nirlayout_shader_create_without_info, (nir_shader_create), __VA_ARGS__)(__VA_ARGS__)
#define nir_assign_io_var_locations(...)                                                      \
   NIRLAYOUT_BY_COUNT(nirlayout_assign_and_count_io_locations, (nir_assign_io_var_locations), \
                      (nir_assign_io_var_locations), __VA_ARGS__)(__VA_ARGS__)

#ifdef NIRLAYOUT_MESA_UTIL
// Only a library that was built with -Dmesa_util=true has this function. Any other would put its own
// allocations into the driver's trees, so the link must fail. The call also tells the library how the
// driver's release of Mesa numbers the formats of images.
#ifdef __cplusplus
extern "C"
#endif
void nirlayout_must_be_built_with_mesa_util(const uint32_t *image_formats);

__attribute__((constructor)) static void
nirlayout_meet_mesa_util(void)
{
   static const uint32_t image_formats[] = {NIRLAYOUT_IMAGE_FORMATS};
   nirlayout_must_be_built_with_mesa_util(image_formats);
}
#endif

#endif
