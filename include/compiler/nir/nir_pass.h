// Running a pass over variables, and what such a pass says when it ends. Include nir.h.
// SPDX-License-Identifier: MIT
#ifndef NIRLAYOUT_COMPILER_NIR_NIR_PASS_H
#define NIRLAYOUT_COMPILER_NIR_NIR_PASS_H

#include "nir.h"

// The analyses of instructions that a pass can leave valid, with Mesa 26.1's values.
typedef enum {
   nir_metadata_none = 0,
   nir_metadata_block_index = 1 << 0,
   nir_metadata_dominance = 1 << 1,
   nir_metadata_live_defs = 1 << 2,
   nir_metadata_not_properly_reset = 1 << 3,
   nir_metadata_loop_analysis = 1 << 4,
   nir_metadata_instr_index = 1 << 5,
   nir_metadata_divergence = 1 << 6,
   nir_metadata_dominance_lca = 1 << 7,
   nir_metadata_control_flow = 1 << 0 | 1 << 1 | 1 << 7,
   nir_metadata_all = ~(1 << 3),
} nir_metadata;
MESA_DEFINE_CPP_ENUM_BITFIELD_OPERATORS(nir_metadata)

// The body of a shader's entry point. Every shader has one, with no instructions in it.
static inline nir_function_impl *
nir_shader_get_entrypoint(const nir_shader *shader)
{
   return shader->nirlayout_function.impl;
}

// Each loop runs once, for the entry point.
#define nir_foreach_function(f, s) for (nir_function *f = nir_shader_get_entrypoint(s)->function; f; f = NULL)
#define nir_foreach_function_safe nir_foreach_function
#define nir_foreach_function_impl(body, s) \
   for (nir_function_impl *body = nir_shader_get_entrypoint(s); body; body = NULL)
#define nir_foreach_function_with_impl(f, body, s) \
   nir_foreach_function(f, s) for (nir_function_impl *body = f->impl; body; body = NULL)

// Ends a pass and returns `progress`. A pass that made progress leaves only `preserved` valid.
static inline bool
nir_progress(bool progress, nir_function_impl *impl, nir_metadata preserved)
{
   if (progress)
      impl->valid_metadata &= (uint32_t)preserved;
   return progress;
}

// Ends a pass that changed nothing, and returns false.
static inline bool nir_no_progress(nir_function_impl *impl) { return nir_progress(false, impl, nir_metadata_all); }

// Ends a pass that made progress, under the name that Mesa had until 25.0.
static inline void nir_metadata_preserve(nir_function_impl *impl, nir_metadata preserved) { nir_progress(true, impl, preserved); }

// A pass that changes variables ends with these calls, which bring instructions up to date. A shader
// here has none, so they do what Mesa's do for such a shader: they change nothing, and return false.
static inline bool nir_fixup_deref_modes(NIRLAYOUT_UNUSED nir_shader *shader) { return false; }
static inline bool nir_fixup_deref_types(NIRLAYOUT_UNUSED nir_shader *shader) { return false; }
static inline bool nir_remove_dead_derefs(NIRLAYOUT_UNUSED nir_shader *shader) { return false; }
static inline void nir_shader_preserve_all_metadata(NIRLAYOUT_UNUSED nir_shader *shader) {}

// Whether NIR_DEBUG asks for the shader after each pass. This library does not read that variable.
static inline bool should_print_nir(NIRLAYOUT_UNUSED nir_shader *shader) { return false; }

// As in Mesa, only a build with assertions validates.
#ifdef NDEBUG
#define NIRLAYOUT_VALIDATE(shader, when) ((void)0)
#else
#define NIRLAYOUT_VALIDATE(shader, when) nir_validate_shader(shader, when)
#endif

// Runs `pass(shader, ...)`, and sets `progress` if it returns true. Give `_` to ignore that.
#define NIR_PASS(progress, shader, pass, ...)         \
   do {                                               \
      if (pass(shader, ##__VA_ARGS__)) {              \
         NIRLAYOUT_VALIDATE(shader, "after " #pass);  \
         NIRLAYOUT_UNUSED bool _;                               \
         progress = true;                             \
      }                                               \
   } while (0)

// Runs a pass whatever it returns.
#define NIR_PASS_V(shader, pass, ...)             \
   do {                                           \
      pass(shader, ##__VA_ARGS__);                \
      NIRLAYOUT_VALIDATE(shader, "after " #pass); \
   } while (0)

// Mesa's `skip` only spares passes that would make no progress, so here each one runs.
#define NIR_LOOP_PASS(progress, skip, shader, pass, ...) \
   do {                                                  \
      (void)(skip);                                      \
      NIR_PASS(progress, shader, pass, ##__VA_ARGS__);   \
   } while (0)
#define NIR_LOOP_PASS_NOT_IDEMPOTENT NIR_LOOP_PASS

// In a build with assertions, runs a pass and asserts that it finds nothing to do.
#define NIR_PASS_ASSERT_NO_PROGRESS(shader, pass, ...) assert(!pass(shader, ##__VA_ARGS__))

#endif
