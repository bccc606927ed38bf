/* The C face of the SPIR-V reader. tests/spirv_*.rs check the answers themselves more widely. */
#define _POSIX_C_SOURCE 200809L
#include "cases.h"
#include "nirlayout.h"

#define READ (NIRLAYOUT_USAGE_USED | NIRLAYOUT_USAGE_READ)
#define WRITTEN (NIRLAYOUT_USAGE_USED | NIRLAYOUT_USAGE_WRITTEN)

static struct spirv module;

static nirlayout_interface *
reflect(const char *path, nirlayout_spirv_options options)
{
   read_spirv(path, &module);
   options.struct_size = sizeof(options);
   return nirlayout_interface_from_spirv(NULL, module.words, module.size / 4, &options);
}

CASE(descriptors_ranges_and_inputs)
{
   nirlayout_interface *found = reflect("partial.vert.spv", (nirlayout_spirv_options){0});
   REQUIRE(found && strcmp(found->entry_point, "main") == 0 && found->warning_count == 0 && !found->warnings);
   REQUIRE(found->environment == NIRLAYOUT_ENVIRONMENT_VULKAN && ralloc_parent(found->shader) == found);

   const nirlayout_descriptor *scene = found->descriptors[1];
   REQUIRE(found->descriptor_count == 3 && strcmp(scene->variable->name, "scene") == 0);
   REQUIRE(scene->set == 1 && scene->binding == 2 && scene->count == 1 && scene->usage == (READ | WRITTEN));
   REQUIRE(scene->type == NIRLAYOUT_DESCRIPTOR_STORAGE_BUFFER && scene->input_attachment == UINT32_MAX);
   REQUIRE(found->push_constant_range_count == 1 && found->shader->num_uniforms == 32);
   REQUIRE(found->push_constant_ranges[0]->offset == 16 && found->push_constant_ranges[0]->size == 16);
   REQUIRE(found->vertex_input_count == 4 && found->vertex_inputs[0]->attribute_count == 4);

   const nirlayout_spirv_block *block = found->blocks[0];
   REQUIRE(block->kind == NIRLAYOUT_BLOCK_STORAGE && block->variable == scene->variable);
   REQUIRE(nirlayout_member_usage(found, block, (uint32_t[]){0, 0}, 2) == READ);
   REQUIRE(nirlayout_member_usage(found, block, (uint32_t[]){0, 1}, 2) == WRITTEN);
   REQUIRE(nirlayout_member_usage(found, block, (uint32_t[]){0, 2}, 2) == 0);
   REQUIRE(nirlayout_member_usage(found, block, NULL, 0) == block->usage);
   REQUIRE(nirlayout_member_usage(found, block, NULL, 1) == 0);
   require_message("path", "NULL");
   ralloc_free(found);
}

CASE(entry_points_by_stage)
{
   read_spirv("two_entries.wgsl.spv", &module);
   nirlayout_entry_points *entries = nirlayout_spirv_entry_points(NULL, module.words, module.size / 4);
   REQUIRE(entries && entries->count == 2 && entries->items[1]->stage == MESA_SHADER_FRAGMENT);
   nirlayout_interface *found = reflect("two_entries.wgsl.spv", (nirlayout_spirv_options){.stage_bit = 0x10});
   REQUIRE(found && strcmp(found->entry_point, entries->items[1]->name) == 0 && found->descriptor_count == 0);
   ralloc_free(found);
   ralloc_free(entries);

   REQUIRE(!nirlayout_interface_from_spirv(NULL, module.words, module.size / 4, NULL));
   require_message("name one", "corner:vertex");
   REQUIRE(!reflect("two_entries.wgsl.spv", (nirlayout_spirv_options){.stage_bit = 0x11}));
   require_message("17", "stage bit");
   REQUIRE(!reflect("two_entries.wgsl.spv", (nirlayout_spirv_options){.environment = 9}));
   require_message("9", "environment");
   REQUIRE(!nirlayout_interface_from_spirv(NULL, module.words, module.size / 4, &(nirlayout_spirv_options){.struct_size = 1}));
   require_message("1", "struct_size");
}

CASE(specialization)
{
   const uint32_t data[] = {99, 5, 1, 32};
   nirlayout_specialization_entry entries[] = {{1, 4, 4}, {2, 8, 4}, {0, 12, 4}, {77, 0, 4}, {78, 0, 12}, {79, 0, 0}};
   const nirlayout_specialization_info info = {COUNT_OF(entries), entries, sizeof(data), data};
   nirlayout_interface *found = reflect("spec_size.comp.spv", (nirlayout_spirv_options){.specialization = &info});
   REQUIRE(found && found->is_workgroup_size_specialized && found->shader->info.workgroup_size[0] == 32);
   const glsl_type *taps = found->blocks[0]->type;
   REQUIRE(glsl_get_length(glsl_get_struct_field(taps, 1)) == 10 && found->descriptors[1]->count == 6);
   for (uint32_t member = 0; member < 2; member++)
      REQUIRE(nirlayout_member_is_specialized(found, found->blocks[0], &member, 1) == (member == 1));
   REQUIRE(nirlayout_variable_is_specialized(found->descriptors[1]->variable));

   const nirlayout_spec_constant *count = found->spec_constants[1];
   REQUIRE(count->id == 1 && strcmp(count->name, "TAPS") == 0 && count->type == glsl_int_type() && count->size == 4);
   REQUIRE(count->default_value.i32 == 3 && count->value.i32 == 5);
   ralloc_free(found);

   entries[2].offset = 13;
   REQUIRE(!reflect("spec_size.comp.spv", (nirlayout_spirv_options){.specialization = &info}));
   require_message("constant 0", "within the data");
}

CASE(warnings)
{
   nirlayout_interface *found = reflect("core_id.comp.spv", (nirlayout_spirv_options){0});
   REQUIRE(found && found->block_count == 1 && found->warning_count == 1);
   REQUIRE(strstr(found->warnings[0]->message, "`gl_CoreIDARM` is left out"));
   ralloc_free(found);
}

CASE(a_clone_outlives_its_shader)
{
   nirlayout_interface *found = reflect("semantics.frag.hlsl.spv", (nirlayout_spirv_options){0});
   nir_shader *copy = nir_shader_clone(NULL, found->shader);
   ralloc_free(found);
   const nir_variable *uv = nir_find_variable_with_location(copy, nir_var_shader_in, VARYING_SLOT_VAR0);
   REQUIRE(strcmp(nirlayout_variable_semantic(uv), "TEXCOORD3") == 0 && nirlayout_variable_usage(uv) == READ);
   ralloc_free(copy);
}

CASE(a_new_shader_copies_all_of_its_info)
{
   shader_info info = {.inputs_read = 5, .outputs_read = 9, .mesh.max_vertices_out = 7};
   nir_shader *shader = nir_shader_create(NULL, MESA_SHADER_MESH, NULL, &info);
   REQUIRE(shader->info.inputs_read == 5 && shader->info.outputs_read == 9 && shader->info.mesh.max_vertices_out == 7);
   ralloc_free(shader);
}

static int
at_random(UNUSED const nir_variable *a, UNUSED const nir_variable *b)
{
   return rand() % 3 - 1;
}

CASE(a_comparison_that_is_no_order_loses_no_variable)
{
   nir_shader *shader = new_shader();
   for (unsigned i = 0; i < 200; i++)
      nir_variable_create(shader, nir_var_uniform, glsl_float_type(), NULL);
   nir_sort_variables_with_modes(shader, at_random, nir_var_uniform);
   exec_list_validate(&shader->variables);
   REQUIRE(exec_list_length(&shader->variables) == 200);
   ralloc_free(shader);
}

CASE(printing_escapes_names)
{
   char text[256] = {0};
   FILE *file = tmpfile();
   nir_shader *shader = new_shader();
   nir_variable_create(shader, nir_var_mem_shared, glsl_float_type(), "a\x1b[2J");
   nir_print_shader(shader, file);
   rewind(file);
   REQUIRE(fread(text, 1, sizeof(text) - 1, file) > 0);
   fclose(file);
   REQUIRE(strstr(text, "decl_var shared INTERP_MODE_NONE none float a\\u{1b}[2J\n"));
   ralloc_free(shader);
}

CASE(helpers_refuse_what_mesa_asserts_on)
{
   nir_shader *shader = new_shader();
   REQUIRE(!nir_create_variable_with_location(shader, nir_var_mem_ubo, 0, glsl_float_type()));
   require_message("128", "mode");
   REQUIRE(!nir_lower_vars_to_explicit_types(shader, nir_var_shader_in, glsl_get_natural_size_align_bytes));
   require_message("4", "modes");

   nir_variable *huge = nir_variable_create(shader, nir_var_mem_shared, glsl_array_type(glsl_float_type(), 1 << 29, 0), NULL);
   nir_shader_add_variable(shader, nir_variable_clone(huge, shader));
   REQUIRE(!nir_lower_vars_to_explicit_types(shader, nir_var_mem_shared, glsl_get_natural_size_align_bytes));
   require_message("size", "past");
   REQUIRE(shader->info.shared_size == 0 && glsl_get_explicit_stride(huge->type) == 0);
   ralloc_free(shader);
}
