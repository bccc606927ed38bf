/* Prints what nir_gather_xfb_info_from_intrinsics makes of seeded random stores. */
#include "print_gather.h"

static void
add_random_store(nir_builder *b, unsigned variety)
{
   static const nir_alu_type types[] = {nir_type_float, nir_type_int, nir_type_uint, nir_type_bool};
   const unsigned component = below(4);
   const unsigned width = 1 + below(4 - component);
   const bool narrow = variety > 1 && one_in(3);
   struct store store = {
      .value = nir_undef(b, width, narrow ? 16 : 32),
      .component = component,
      .write_mask = one_in(3) ? below(1 << width) : (1u << width) - 1,
      .type = types[below(variety)],
      .semantics = {
         .location = one_in(20) ? below(128) : VARYING_SLOT_VAR0 + below(variety),
         .num_slots = 1,
         .gs_streams = one_in(3) ? below(256) : 0,
         .high_16bits = narrow && one_in(2),
         .medium_precision = narrow && one_in(2),
      },
   };

   /* Mostly a slot's components lie side by side in one buffer, so that separate stores merge. */
   for (unsigned c = 0; c < 4; c++) {
      store.runs[c].length = one_in(4) ? 0 : one_in(2) ? 1 : 1 + below(4 - c);
      store.runs[c].buffer = one_in(8) ? below(4) : below(variety);
      store.runs[c].dword = one_in(8) ? below(256) : store.semantics.location % 8 * 4 + c;
   }
   add_store(b, &store);
}

static void
print_case(void)
{
   nir_builder b = new_builder();
   for (unsigned i = 0; i < NIR_MAX_XFB_BUFFERS; i++)
      b.shader->info.xfb_stride[i] = below(256);
   maybe_add_earlier_info(b.shader);

   const unsigned variety = 1 + below(4);
   for (unsigned left = below(one_in(10) ? 80 : 10); left; left--) {
      nir_if *branch = one_in(6) ? nir_push_if(&b, nir_undef(&b, 1, 1)) : NULL;
      add_random_store(&b, variety);
      if (branch)
         nir_pop_if(&b, branch);
      if (one_in(6))
         nir_load_primitive_id(&b);
   }
   if (one_in(8)) {
      nir_function_impl *not_the_entry_point = nir_function_impl_create(nir_function_create(b.shader, "other"));
      nir_builder other = nir_builder_at(nir_after_impl(not_the_entry_point));
      add_random_store(&other, variety);
   }

   nir_gather_xfb_info_from_intrinsics(b.shader);
   print_gather(b.shader);
   ralloc_free(b.shader);
}

int
main(int argc, char **argv)
{
   glsl_type_singleton_init_or_ref();
   run_cases(argc, argv, print_case);
   glsl_type_singleton_decref();
}
