/* Each limit of the gather from stores, from just inside and from just outside. */
#include "refusals.h"
#include "stores.h"

/* Stores of the last component, no two of which merge. */
static void
start_with_stores(unsigned count, unsigned first_buffer, unsigned run_length)
{
   nir_builder b = nir_builder_init_simple_shader(MESA_SHADER_GEOMETRY, &no_options, "harness");
   shader = b.shader;
   add_earlier_info(shader);
   for (unsigned i = 0; i < count; i++) {
      add_store(&b, &(struct store){
         .value = nir_undef(&b, 1, 32),
         .component = 3,
         .write_mask = 1,
         .type = nir_type_float,
         .semantics.location = i / 256 % 64,
         .runs[3] = {run_length, first_buffer + i / (256 * 64), i % 256},
      });
   }
}

static void
gather_stores(unsigned count, unsigned first_buffer, unsigned run_length)
{
   start_with_stores(count, first_buffer, run_length);
   nir_gather_xfb_info_from_intrinsics(shader);
}

CASE(store_to_a_buffer_past_3)
{
   gather_stores(1, 3, 1);
   require_outputs(1);
   gather_stores(1, 4, 1);
   require_cleared("buffer", "4");
}

CASE(store_past_two_slots)
{
   gather_stores(1, 0, 5);
   require_outputs(1);
   gather_stores(1, 0, 6);
   require_cleared("component", "");
}

CASE(more_stores_than_the_count_holds)
{
   gather_stores(65535, 0, 1);
   require_outputs(65535);
   gather_stores(65536, 0, 1);
   require_cleared("6553", "");
}

CASE(no_store_to_capture)
{
   start_with_stores(1, 0, 0);
   require_left_alone(nir_gather_xfb_info_from_intrinsics);
}
