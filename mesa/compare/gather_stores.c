/* The gather from seeded store instructions. SPDX-License-Identifier: MIT */
#include "gather.h"
#include "stores.h"

static void
add_random_store(nir_builder *b, unsigned variety)
{
   static const nir_alu_type types[] = {nir_type_float, nir_type_int, nir_type_uint, nir_type_bool};
   const unsigned component = below(4);
   const unsigned width = 1 + below(4 - component);
   const bool narrow = variety > 1 && ONE_IN(3);
   struct store store = {
      .value = nir_undef(b, width, narrow ? 16 : 32),
      .component = component,
      .write_mask = ONE_IN(3) ? below(1 << width) : (1u << width) - 1,
      .type = types[below(variety)],
      .semantics = {
         .location = ONE_IN(20) ? below(128) : VARYING_SLOT_VAR0 + below(variety),
         .num_slots = 1,
         .gs_streams = ONE_IN(3) ? below(256) : 0,
         .high_16bits = narrow && ONE_IN(2),
         .medium_precision = narrow && ONE_IN(2),
      },
   };

   /* Mostly a slot's components lie side by side in one buffer, so that separate stores merge. */
   for (unsigned c = 0; c < 4; c++) {
      store.runs[c].length = ONE_IN(4) ? 0 : ONE_IN(2) ? 1 : 1 + below(4 - c);
      store.runs[c].buffer = ONE_IN(8) ? below(4) : below(variety);
      store.runs[c].dword = ONE_IN(8) ? below(256) : store.semantics.location % 8 * 4 + c;
   }
   if (RARELY_OUT_OF_BOUNDS && ONE_IN(4))
      store.write_mask |= 16 >> component;
   add_store(b, &store);
}

static void
add_random_stores(nir_shader *shader)
{
   nir_builder b = nir_builder_at(nir_after_impl(nir_shader_get_entrypoint(shader)));
   for (unsigned i = 0; i < NIR_MAX_XFB_BUFFERS; i++)
      b.shader->info.xfb_stride[i] = below(256);

   const unsigned variety = 1 + below(4);
   for (unsigned left = below(ONE_IN(10) ? 80 : 10); left; left--) {
      nir_if *branch = ONE_IN(6) ? nir_push_if(&b, nir_undef(&b, 1, 1)) : NULL;
      add_random_store(&b, variety);
      if (branch)
         nir_pop_if(&b, branch);
      if (ONE_IN(6))
         nir_load_primitive_id(&b);
   }
   if (ONE_IN(8)) {
      nir_function_impl *not_the_entry_point = nir_function_impl_create(nir_function_create(b.shader, "other"));
      nir_builder other = nir_builder_at(nir_after_impl(not_the_entry_point));
      add_random_store(&other, variety);
   }
}

QUESTIONS(nir_gather_xfb_info_from_intrinsics)
{
   for (unsigned i = 0; i < GATHER_CASES; i++) {
      seed(i);
      nir_shader *shader = new_shader();
      add_random_stores(shader);
      note_text("case");
      note_number(i);
      CALL({
         nir_gather_xfb_info_from_intrinsics(shader);
         note_gather(shader);
         if (shader->xfb_info)
            note_printed(shader->xfb_info);
      });
      ralloc_free(shader);
   }
}
