/* Each limit of the gather from variables, from just inside and from just outside. */
#include "refusals.h"

static void
gathers(unsigned output_count)
{
   nir_shader_gather_xfb_info(shader);
   require_outputs(output_count);
}

/* Stores the info in the shader, whichever face this is. */
static void
gather_with_varyings(void *mem_ctx, nir_xfb_varyings_info **varyings)
{
#ifdef NIRLAYOUT_VERSION_MAJOR
   nir_xfb_info *info = nir_gather_xfb_info_with_varyings(shader, mem_ctx, varyings);
   REQUIRE(!info == !*varyings);
#else
   nir_gather_xfb_info_with_varyings(shader, mem_ctx, varyings);
#endif
}

/* With no context for the varyings, a half-built list shows as a leak under valgrind. */
static void
is_refused(const char *value)
{
   nir_xfb_varyings_info *varyings = NULL;
   gather_with_varyings(NULL, &varyings);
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

CASE(buffer_past_3_through_blocks)
{
   start_with_blocks(2, 2);
   gathers(2);
   start_with_blocks(3, 2);
   is_refused("4");
}

CASE(stream_past_3)
{
   start_with(glsl_float_type())->data.stream = 3;
   gathers(1);
   start_with(glsl_float_type())->data.stream = 4;
   is_refused("4");
}

CASE(offset_past_65535)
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

CASE(location_unassigned_or_past_255)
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
      add_capture(shader, floats(256), "culprit")->data.location = 0;
}

CASE(more_outputs_than_the_count_holds)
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

CASE(components_past_two_slots)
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

CASE(a_billion_elements)
{
   start_with(floats(1000000000));
   is_refused("");
   start_with_blocks(1000000000, 0);
   is_refused("");
}

CASE(a_type_that_was_refused)
{
   start_with(glsl_array_type(&glsl_type_builtin_error, 2, 0));
   is_refused("error type");
}

CASE(no_variable_to_capture)
{
   start_with(glsl_float_type())->data.explicit_xfb_buffer = false;
   require_left_alone(nir_shader_gather_xfb_info);
}

/* Stock Mesa makes room for one output here and writes two. */
CASE(a_vector_across_two_slots_is_gathered)
{
   start_with(glsl_vec4_type())->data.location_frac = 1;
   gathers(2);
}

CASE(an_overlap_is_gathered)
{
   start_with(glsl_vec4_type());
   add_capture(shader, glsl_vec4_type(), "other")->data.stream = 1;
   gathers(2);
}

CASE(an_array_of_matrices_is_one_varying)
{
   const glsl_type *type = glsl_array_type(glsl_matrix_type(GLSL_TYPE_FLOAT, 2, 2), 8, 0);
   start_with(type);
   nir_xfb_varyings_info *list = NULL;
   gather_with_varyings(shader, &list);
   REQUIRE(list && list->varying_count == 1 && list->varyings[0].type == type);
   require_outputs(16);
}

/* Mesa's bitfields cut these short before we see them. */
#ifdef NIRLAYOUT_VERSION_MAJOR
CASE(buffer_past_3)
{
   start_with(glsl_float_type())->data.xfb.buffer = 3;
   gathers(1);
   start_with(glsl_float_type())->data.xfb.buffer = 4;
   is_refused("buffer 4");
}

CASE(stride_past_65535)
{
   start_with(glsl_float_type())->data.xfb.stride = 65535;
   gathers(1);
   start_with(glsl_float_type())->data.xfb.stride = 65536;
   is_refused("stride 65536");
}

CASE(component_past_3)
{
   start_with(glsl_float_type())->data.location_frac = 3;
   gathers(1);
   start_with(glsl_float_type())->data.location_frac = 4;
   is_refused("component 4");
}
#endif
