/* Walks the host's variables and instructions for the gathers, which are in Rust.
 * SPDX-License-Identifier: MIT */
#include "nir.h"

#include "adapter.h"
#include "nirlayout/tree.h"

/* Where a store captures the run that starts at a component. */
#if HOST_HAS_TWO_XFB_INDICES
#define CAPTURED_RUN(store, component) \
   (((component) < 2 ? nir_intrinsic_io_xfb(store) : nir_intrinsic_io_xfb2(store)).out[(component) % 2])
#else
#define CAPTURED_RUN(store, component) (nir_intrinsic_io_xfb(store).out[component])
#endif

static void
walk_variables(nir_shader *shader, struct nirlayout_gather *gather)
{
   nir_foreach_shader_out_variable(output, shader) {
      if (!output->data.explicit_xfb_buffer)
         continue;
      nirlayout_add_source(gather, &(struct nirlayout_source){
         .type = output->type,
         .interface_type = output->interface_type,
         .name = output->name,
         .location = output->data.location,
         .component = output->data.location_frac,
         .buffer = output->data.xfb.buffer,
         .offset = output->data.offset,
         .stride = output->data.xfb.stride,
         .stream = output->data.stream,
         .has_offset = output->data.explicit_offset,
         .compact = output->data.compact,
      });
   }
}

static void
walk_runs(nir_intrinsic_instr *store, struct nirlayout_gather *gather)
{
   const nir_io_semantics semantics = nir_intrinsic_io_semantics(store);
   const unsigned first = nir_intrinsic_component(store);
   assert(nir_intrinsic_write_mask(store) << first < 16 && "a store has four components");
   for (unsigned component = first; component < 4; component++) {
      const unsigned channel = component - first;
      const unsigned length = CAPTURED_RUN(store, component).num_components;
      if (length == 0 || !(nir_intrinsic_write_mask(store) >> channel & 1))
         continue;
      nirlayout_add_store(gather, &(struct nirlayout_store){
         .location = semantics.location,
         .component = component,
         .components = length,
         .buffer = CAPTURED_RUN(store, component).buffer,
         .offset = CAPTURED_RUN(store, component).offset * 4,
         .stream = semantics.gs_streams >> 2 * channel & 3,
         .upconvert_type = nir_intrinsic_src_type(store) & (nir_type_float | nir_type_int | nir_type_uint),
         .is_16bit = nir_src_bit_size(store->src[0]) == 16,
         .is_high_half = semantics.high_16bits,
         .is_mediump = semantics.medium_precision,
      });
   }
}

static void
walk_stores(nir_shader *shader, struct nirlayout_gather *gather)
{
   nir_foreach_block(block, nir_shader_get_entrypoint(shader)) {
      nir_foreach_instr(instr, block) {
         nir_intrinsic_instr *store =
            instr->type == nir_instr_type_intrinsic ? nir_instr_as_intrinsic(instr) : NULL;
         if (store && nir_intrinsic_has_io_xfb(store))
            walk_runs(store, gather);
      }
   }
}

void
nir_gather_xfb_info_with_varyings(nir_shader *shader, void *mem_ctx, nir_xfb_varyings_info **varyings_info)
{
   ASSERTED const unsigned capturing =
      1 << MESA_SHADER_VERTEX | 1 << MESA_SHADER_TESS_EVAL | 1 << MESA_SHADER_GEOMETRY;
   assert(capturing >> shader->info.stage & 1 && "this stage has no transform feedback");
   nirlayout_gather_variables(shader, walk_variables, &shader->xfb_info, mem_ctx, varyings_info);
}

void
nir_shader_gather_xfb_info(nir_shader *shader)
{
   nir_gather_xfb_info_with_varyings(shader, NULL, NULL);
}

void
nir_gather_xfb_info_from_intrinsics(nir_shader *shader)
{
   uint32_t strides[NIR_MAX_XFB_BUFFERS];
   for (unsigned buffer = 0; buffer < NIR_MAX_XFB_BUFFERS; buffer++)
      strides[buffer] = shader->info.xfb_stride[buffer];
   nirlayout_gather_stores(shader, walk_stores, &shader->xfb_info, strides);
}
