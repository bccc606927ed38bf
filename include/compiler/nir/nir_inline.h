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

// A pass that changes variables ends with these calls, which bring instructions up to date. A shader
// here has none, so they do what Mesa's do for such a shader: they change nothing, and return false.
static inline bool nir_fixup_deref_modes(UNUSED nir_shader *shader) { return false; }
static inline bool nir_fixup_deref_types(UNUSED nir_shader *shader) { return false; }
static inline bool nir_remove_dead_derefs(UNUSED nir_shader *shader) { return false; }
static inline void nir_shader_preserve_all_metadata(UNUSED nir_shader *shader) {}

#endif
