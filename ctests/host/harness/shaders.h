/* Building the host's NIR shaders by hand. */
#pragma once

#include "common.h"
#include "nir.h"
#include "nir_builder.h"
#include "nir_xfb_info.h"

/* Mesa's headers cannot declare it. */
const char *nirlayout_take_error(void);

static const nir_shader_compiler_options no_options;

static inline nir_builder
new_shader(void)
{
   return nir_builder_init_simple_shader(MESA_SHADER_GEOMETRY, &no_options, "harness");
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

struct store {
   nir_def *value;
   unsigned component;
   unsigned write_mask;
   nir_alu_type type;
   nir_io_semantics semantics;
   /* Indexed by the component at which a run of captured components starts. */
   struct {
      unsigned length, buffer, dword;
   } runs[4];
};

static inline void
add_store(nir_builder *b, const struct store *store)
{
   nir_intrinsic_instr *instr = nir_intrinsic_instr_create(b->shader, nir_intrinsic_store_output);
   instr->num_components = store->value->num_components;
   instr->src[0] = nir_src_for_ssa(store->value);
   instr->src[1] = nir_src_for_ssa(nir_imm_int(b, 0));
   nir_intrinsic_set_component(instr, store->component);
   nir_intrinsic_set_write_mask(instr, store->write_mask);
   nir_intrinsic_set_src_type(instr, store->type | store->value->bit_size);
   nir_intrinsic_set_io_semantics(instr, store->semantics);

   nir_io_xfb indices[2] = {0};
   const unsigned per_index = COUNT_OF(indices[0].out);
   for (unsigned c = 0; c < 4; c++) {
      indices[c / per_index].out[c % per_index].num_components = store->runs[c].length;
      indices[c / per_index].out[c % per_index].buffer = store->runs[c].buffer;
      indices[c / per_index].out[c % per_index].offset = store->runs[c].dword;
   }
   nir_intrinsic_set_io_xfb(instr, indices[0]);
#if HOST_VERSION < 2601
   nir_intrinsic_set_io_xfb2(instr, indices[1]);
#endif
   nir_builder_instr_insert(b, &instr->instr);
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
