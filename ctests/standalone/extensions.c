/* nirlayout.h, from C. tests/validator.rs has a valid and an invalid shader for each rule. */
#include "cases.h"
#include "nirlayout.h"

static struct spirv module;

static nir_shader *
read_module(size_t words, const char *entry_point)
{
   return nirlayout_shader_from_spirv(NULL, module.words, words, entry_point);
}

CASE(diagnostics_name_the_rule_the_variables_and_the_bytes)
{
   read_spirv("bad_xfb_block_array_overlap.vert.spv", &module);
   nir_shader *shader = read_module(module.size / 4, "main");
   nirlayout_diagnostics *found;
   REQUIRE(nirlayout_validate_xfb(shader, NULL, NULL) == 1);
   REQUIRE(nirlayout_validate_xfb(shader, NULL, &found) == 1 && found->count == 1);
   const nirlayout_diagnostic *overlap = &found->items[0];
   REQUIRE(strcmp(overlap->rule, "VUID-StandaloneSpirv-XfbBuffer-04696") == 0);
   REQUIRE(strcmp(overlap->variables[0]->name, "stray") == 0 && strcmp(overlap->variables[1]->name, "tint") == 0);
   REQUIRE(overlap->buffer == 2 && overlap->first_byte == 4 && overlap->byte_count == 4);
   REQUIRE(strstr(overlap->message, "tint[1].rgb"));
   ralloc_free(found);
   ralloc_free(shader);
}

CASE(limits_are_checked_when_given)
{
   nir_shader *shader = new_shader();
   add_capture(shader, glsl_vec4_type(), "colour")->data.xfb.stride = 64;
   nirlayout_diagnostics *found;
   nirlayout_xfb_limits limits = {.max_buffer_data_stride = 64};
   REQUIRE(nirlayout_validate_xfb(shader, &limits, &found) == 0 && !found);
   limits.max_buffer_data_stride = 60;
   REQUIRE(nirlayout_validate_xfb(shader, &limits, NULL) == 1);
   ralloc_free(shader);
}

CASE(unreadable_modules_are_refused)
{
   read_spirv("xfb_clip_cull.vert.spv", &module);
   const size_t words = module.size / 4;
   REQUIRE(!read_module(words, "other"));
   require_message("entry point", "main");
   for (size_t kept = 0; kept < words; kept++) {
      REQUIRE(!read_module(kept, NULL));
      REQUIRE(nirlayout_take_error());
   }
   memset((char *)&module.words[5] + 2, 0xff, 2); /* The word count, in a little-endian file. */
   REQUIRE(!read_module(words, NULL));
   require_message("cut short", "5");
   REQUIRE(!nirlayout_shader_from_spirv(NULL, NULL, 100, NULL));
   require_message("not a SPIR-V module", "");
}

CASE(scalar_layout)
{
   const glsl_struct_field fields[] = {
      member(glsl_float_type(), "a"),
      member(glsl_array_type(glsl_vec_type(3), 2, 0), "b"),
      member(glsl_double_type(), "c"),
   };
   const glsl_type *type = glsl_struct_type(fields, 3, "S", false);
   REQUIRE(nirlayout_get_scalar_size(type) == 40 && nirlayout_get_scalar_alignment(type) == 8);
   const glsl_type *laid_out = nirlayout_get_explicit_scalar_type(type, false);
   REQUIRE(glsl_get_struct_field_offset(laid_out, 1) == 4 && glsl_get_struct_field_offset(laid_out, 2) == 32);
   REQUIRE(glsl_get_explicit_stride(glsl_get_struct_field(laid_out, 1)) == 12);
}

CASE(values_that_an_int_or_an_enum_cannot_hold)
{
   REQUIRE(glsl_array_size(glsl_array_type(glsl_float_type(), INT32_MAX, 0)) == INT32_MAX && !nirlayout_take_error());
   REQUIRE(glsl_array_size(glsl_array_type(glsl_float_type(), UINT32_MAX, 0)) == INT32_MAX);
   require_message("4294967295", "");
   nir_shader *shader = new_shader();
   nir_assign_io_var_locations(shader, nir_var_shader_out, &shader->num_outputs, 99);
   require_message("99", "stage");
   ralloc_free(shader);
}

#define REQUIRE_NULL_REPORTED(condition) \
   do {                                  \
      REQUIRE(condition);                \
      require_message("NULL", "");       \
   } while (0)

CASE(null_arguments_are_refused)
{
   REQUIRE_NULL_REPORTED(glsl_get_base_type(NULL) == GLSL_TYPE_ERROR);
   REQUIRE_NULL_REPORTED(glsl_type_is_error(glsl_get_bare_type(NULL)));
   REQUIRE_NULL_REPORTED(glsl_type_is_error(glsl_struct_type(NULL, 1, "S", false)));
   REQUIRE_NULL_REPORTED(!nir_gather_xfb_info(NULL, NULL));
   REQUIRE_NULL_REPORTED(!nir_variable_create(NULL, nir_var_uniform, glsl_int_type(), "a"));
   REQUIRE_NULL_REPORTED(nirlayout_validate_xfb(NULL, NULL, NULL) == 1);
}
