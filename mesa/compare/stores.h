/* Adding store instructions to a shader. SPDX-License-Identifier: MIT */
#pragma once

#include "nir_builder.h"
#include "nirlayout/tree.h"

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
   const unsigned per_index = ARRAY_SIZE(indices[0].out);
   for (unsigned c = 0; c < 4; c++) {
      indices[c / per_index].out[c % per_index].num_components = store->runs[c].length;
      indices[c / per_index].out[c % per_index].buffer = store->runs[c].buffer;
      indices[c / per_index].out[c % per_index].offset = store->runs[c].dword;
   }
   nir_intrinsic_set_io_xfb(instr, indices[0]);
#if HOST_HAS_TWO_XFB_INDICES
   nir_intrinsic_set_io_xfb2(instr, indices[1]);
#endif
   nir_builder_instr_insert(b, &instr->instr);
}
