/* Stands in for the drivers' own declarations that Mesa 26.1's functions need. Nothing here belongs to
 * NIR or to Mesa's utilities. */
#ifndef DRIVER_PASS_STUBS_H
#define DRIVER_PASS_STUBS_H

#include "nir.h"

#define ZINK_MAX_BINDLESS_HANDLES 1024

struct gl_shader_program;
struct gl_shader;
struct pipe_screen;

struct dxil_spirv_vertex_runtime_data {
   uint32_t words[4];
};

struct dxil_spirv_compute_runtime_data {
   uint32_t words[8];
};

enum dxil_sysvalue_type {
   DXIL_NO_SYSVALUE, DXIL_USED_SYSVALUE, DXIL_UNUSED_NO_SYSVALUE, DXIL_SYSVALUE, DXIL_GENERATED_SYSVALUE
};

static inline void linker_error(UNUSED struct gl_shader_program *program, const char *format, ...) { puts(format); }
static inline void i915_optimize_nir(UNUSED nir_shader *nir) {}

/* These walk instructions, so the functions that call them are only compiled. */
bool find_var_deref(nir_shader *nir, nir_variable *var);
bool find_var_io(nir_shader *nir, nir_variable *var);
bool type_sampler_vars(nir_shader *nir);
void type_image(nir_shader *nir, nir_variable *var);

#endif
