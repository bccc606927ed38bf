/* Each limit of the gathers, from just inside and from just outside. */
#include "refusals.h"

static nir_builder b;

/* A new shader that has an earlier info and one capture, which a refusal must name. */
static nir_variable *
start_with(const glsl_type *type)
{
   b = new_shader();
   add_earlier_info(b.shader);
   return add_capture(b.shader, type, "culprit");
}

static const glsl_type *
floats(unsigned length)
{
   return glsl_array_type(glsl_float_type(), length, 0);
}

static void
require_outputs(unsigned count)
{
   REQUIRE(!nirlayout_take_error());
   REQUIRE(earlier_info_freed && b.shader->xfb_info && b.shader->xfb_info->output_count == count);
   ralloc_free(b.shader);
}

static void
require_cleared(const char *name, const char *value)
{
   REQUIRE(earlier_info_freed && !b.shader->xfb_info);
   require_message(name, value);
   ralloc_free(b.shader);
}

static void
require_left_alone(void (*gather)(nir_shader *))
{
   const nir_xfb_info *earlier = b.shader->xfb_info;
   gather(b.shader);
   REQUIRE(!earlier_info_freed && b.shader->xfb_info == earlier);
   ralloc_free(b.shader);
}

static void
gathers(unsigned output_count)
{
   nir_shader_gather_xfb_info(b.shader);
   require_outputs(output_count);
}

/* With no context for the varyings, a half-built list shows as a leak under valgrind. */
static void
is_refused(const char *value)
{
   nir_xfb_varyings_info *varyings = NULL;
   nir_gather_xfb_info_with_varyings(b.shader, NULL, &varyings);
   REQUIRE(!varyings);
   require_cleared("culprit", value);
}

static void
start_with_blocks(unsigned length, unsigned first_buffer)
{
   glsl_struct_field field = member(glsl_vec4_type(), "a");
   field.offset = 0;
   const glsl_type *block = glsl_interface_type(&field, 1, GLSL_INTERFACE_PACKING_STD140, false, "Block");
   nir_variable *var = start_with(glsl_array_type(block, length, 0));
   var->interface_type = block;
   var->data.xfb.buffer = first_buffer;
}

static void
buffer_past_3_through_blocks(void)
{
   start_with_blocks(2, 2);
   gathers(2);
   start_with_blocks(3, 2);
   is_refused("4");
}

static void
stream_past_3(void)
{
   start_with(glsl_float_type())->data.stream = 3;
   gathers(1);
   start_with(glsl_float_type())->data.stream = 4;
   is_refused("4");
}

static void
offset_past_65535(void)
{
   start_with(glsl_float_type())->data.offset = 65532;
   gathers(1);
   start_with(glsl_float_type())->data.offset = 65536;
   is_refused("65536");
   start_with(floats(2))->data.offset = 65532;
   is_refused("65536");
   /* Rounding this one up to eight bytes must not wrap to zero. */
   start_with(glsl_double_type())->data.offset = UINT32_MAX - 3;
   is_refused("42949672");
}

static void
location_unassigned_or_past_255(void)
{
   start_with(glsl_float_type())->data.location = 255;
   gathers(1);
   start_with(glsl_float_type())->data.location = 256;
   is_refused("256");
   start_with(glsl_dvec4_type())->data.location = 255;
   is_refused("256");
   start_with(glsl_float_type())->data.location = -1;
   is_refused("location");
}

static void
start_with_outputs(unsigned count)
{
   start_with(floats(count - 255 * 256))->data.location = 0;
   for (unsigned i = 0; i < 255; i++)
      add_capture(b.shader, floats(256), "culprit")->data.location = 0;
}

static void
more_outputs_than_the_count_holds(void)
{
   start_with_outputs(65535);
   gathers(65535);
   start_with_outputs(65536);
   is_refused("6553");
}

static void
start_with_distances(unsigned length, unsigned component)
{
   nir_variable *var = start_with(floats(length));
   var->data.compact = true;
   var->data.location = VARYING_SLOT_CLIP_DIST0;
   var->data.location_frac = component;
}

static void
components_past_two_slots(void)
{
   start_with(glsl_dvec_type(3))->data.location_frac = 2;
   gathers(2);
   start_with(glsl_dvec4_type())->data.location_frac = 2;
   is_refused("component");
   start_with_distances(8, 0);
   gathers(2);
   start_with_distances(8, 1);
   is_refused("component");
}

static void
a_billion_elements(void)
{
   start_with(floats(1000000000));
   is_refused("");
   start_with_blocks(1000000000, 0);
   is_refused("");
}

static void
no_variable_to_capture(void)
{
   start_with(glsl_float_type())->data.explicit_xfb_buffer = false;
   require_left_alone(nir_shader_gather_xfb_info);
}

/* Stock Mesa makes room for one output here and writes two. */
static void
a_vector_across_two_slots_is_gathered(void)
{
   start_with(glsl_vec4_type())->data.location_frac = 1;
   gathers(2);
}

static void
an_overlap_is_gathered(void)
{
   start_with(glsl_vec4_type());
   add_capture(b.shader, glsl_vec4_type(), "other")->data.stream = 1;
   gathers(2);
}

static void
an_array_of_matrices_is_one_varying(void)
{
   const glsl_type *type = glsl_array_type(glsl_matrix_type(GLSL_TYPE_FLOAT, 2, 2), 8, 0);
   start_with(type);
   nir_xfb_varyings_info *list = NULL;
   nir_gather_xfb_info_with_varyings(b.shader, b.shader, &list);
   REQUIRE(list && list->varying_count == 1 && list->varyings[0].type == type);
   require_outputs(16);
}

/* Stores of the last component, no two of which merge. */
static void
start_with_stores(unsigned count, unsigned first_buffer, unsigned run_length)
{
   start_with(glsl_float_type());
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
   nir_gather_xfb_info_from_intrinsics(b.shader);
}

static void
store_to_a_buffer_past_3(void)
{
   gather_stores(1, 3, 1);
   require_outputs(1);
   gather_stores(1, 4, 1);
   require_cleared("buffer", "4");
}

static void
store_past_two_slots(void)
{
   gather_stores(1, 0, 5);
   require_outputs(1);
   gather_stores(1, 0, 6);
   require_cleared("component", "");
}

static void
more_stores_than_the_count_holds(void)
{
   gather_stores(65535, 0, 1);
   require_outputs(65535);
   gather_stores(65536, 0, 1);
   require_cleared("6553", "");
}

static void
no_store_to_capture(void)
{
   start_with_stores(1, 0, 0);
   require_left_alone(nir_gather_xfb_info_from_intrinsics);
}

const struct refusal_case capture_cases[] = {
   CASE(buffer_past_3_through_blocks),
   CASE(stream_past_3),
   CASE(offset_past_65535),
   CASE(location_unassigned_or_past_255),
   CASE(more_outputs_than_the_count_holds),
   CASE(components_past_two_slots),
   CASE(a_billion_elements),
   CASE(no_variable_to_capture),
   CASE(a_vector_across_two_slots_is_gathered),
   CASE(an_overlap_is_gathered),
   CASE(an_array_of_matrices_is_one_varying),
   CASE(store_to_a_buffer_past_3),
   CASE(store_past_two_slots),
   CASE(more_stores_than_the_count_holds),
   CASE(no_store_to_capture),
   {0},
};
