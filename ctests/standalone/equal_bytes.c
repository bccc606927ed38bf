/* Drivers hash and memcmp the structs that they are given, so no padding may hold anything but zeros.
 * Under valgrind, a byte that was never set fails too. */
#include "cases.h"
#include "nir_serialize.h"
#include "nirlayout.h"

/* Leaves nonzero bytes where the next call has its frames, and in blocks that malloc will give again. */
__attribute__((noinline)) static void
dirty_memory(void)
{
   volatile unsigned char stack[32768];
   for (size_t i = 0; i < sizeof(stack); i++)
      stack[i] = 0xa5;
   for (size_t size = 16; size <= 65536; size += size / 4) {
      void *volatile block = memset(malloc(size), 0xa5, size);
      free(block);
   }
}

#define DIRTY(call) (dirty_memory(), call)

#if __has_builtin(__builtin_clear_padding)
#define REQUIRE_CLEAN(type, pointer)                          \
   do {                                                       \
      type cleared;                                           \
      memcpy(&cleared, pointer, sizeof(cleared));             \
      __builtin_clear_padding(&cleared);                      \
      REQUIRE(memcmp(&cleared, pointer, sizeof(cleared)) == 0); \
   } while (0)
#else
#define REQUIRE_CLEAN(type, pointer) (puts("SKIPPED: the padding of " #type ", which only gcc can find"), (void)(pointer))
#endif

/* `item` is an expression in `i`. The list must not be empty, or nothing would be checked. */
#define REQUIRE_EACH_CLEAN(type, item, count) \
   do {                                       \
      REQUIRE((count) > 0);                   \
      for (size_t i = 0; i < (count); i++)    \
         REQUIRE_CLEAN(type, item);           \
   } while (0)

static struct spirv module, other_module;

static nirlayout_interface *
read_interface(void *mem_ctx, const char *path)
{
   read_spirv(path, &module);
   nirlayout_interface *found = DIRTY(nirlayout_interface_from_spirv(mem_ctx, module.words, module.size / 4, NULL));
   REQUIRE(found);
   REQUIRE_CLEAN(nirlayout_interface, found);
   return found;
}

static void
require_clean_shader(nir_shader *shader)
{
   REQUIRE_CLEAN(nir_shader, shader);
   nir_foreach_variable_in_shader(var, shader)
      REQUIRE_CLEAN(nir_variable, var);
   const nir_xfb_info *info = shader->xfb_info;
   if (info)
      REQUIRE_EACH_CLEAN(nir_xfb_output_info, &info->outputs[i], info->output_count);
}

CASE(a_variable_has_the_same_bytes_however_it_was_made)
{
   nir_shader *shader = read_interface(NULL, "link/swapped.frag.spv")->shader;
   require_clean_shader(shader);
   require_clean_shader(DIRTY(nir_shader_clone(shader, shader)));
   struct blob blob;
   struct blob_reader reader;
   blob_init(&blob);
   nir_serialize(&blob, shader, false);
   blob_reader_init(&reader, blob.data, blob.size);
   require_clean_shader(DIRTY(nir_deserialize(shader, NULL, &reader)));
   blob_finish(&blob);

   nir_variable *read = nir_find_variable_with_location(shader, nir_var_shader_in, VARYING_SLOT_VAR0);
   nir_variable *cloned = DIRTY(nir_variable_clone(read, shader));
   nir_variable *created = DIRTY(nir_variable_create(shader, nir_var_shader_in, read->type, NULL));
   nir_variable_data expected;
   memset(&expected, 0, sizeof(expected));
   expected.mode = nir_var_shader_in;
   expected.interpolation = INTERP_MODE_SMOOTH;
   expected.read_only = true;
   REQUIRE(memcmp(&created->data, &expected, sizeof(expected)) == 0);

   created->data.location = read->data.location;
   created->data.read_only = read->data.read_only;
   created->data.interpolation = read->data.interpolation;
   REQUIRE(memcmp(&read->data, &cloned->data, sizeof(expected)) == 0);
   REQUIRE(memcmp(&read->data, &created->data, sizeof(expected)) == 0);
   ralloc_free(ralloc_parent(shader));
}

CASE(the_padding_of_an_argument_is_not_copied)
{
   glsl_struct_field field;
   memset(&field, 0xa5, sizeof(field));
   field.type = glsl_vec4_type();
   field.name = "a";
   field.flags = 0;
   const glsl_type *record = DIRTY(glsl_struct_type(&field, 1, "S", false));
   REQUIRE_CLEAN(glsl_struct_field, glsl_get_struct_field_data(record, 0));

   struct glsl_function_param parameter;
   memset(&parameter, 0xa5, sizeof(parameter));
   parameter.type = record;
   parameter.in = parameter.out = true;
   const glsl_type *function = DIRTY(glsl_function_type(record, &parameter, 1));
   REQUIRE_CLEAN(struct glsl_function_param, glsl_get_function_param(function, 0));

   const glsl_type *types[] = {record, function, glsl_vec4_type(), DIRTY(glsl_array_type(record, 3, 0)),
                               DIRTY(glsl_explicit_matrix_type(&glsl_type_builtin_mat3, 16, true))};
   REQUIRE_EACH_CLEAN(glsl_type, types[i], COUNT_OF(types));
}

CASE(blobs)
{
   struct blob blob;
   struct blob_reader reader;
   DIRTY(blob_init(&blob));
   DIRTY(blob_reader_init(&reader, "bytes", 5));
   REQUIRE_CLEAN(struct blob, &blob);
   REQUIRE_CLEAN(struct blob_reader, &reader);
}

CASE(interfaces)
{
   void *context = ralloc_context(NULL);
   nirlayout_interface *found = read_interface(context, "reflect/spec_size.comp.spv");
   REQUIRE_EACH_CLEAN(nirlayout_spec_constant, found->spec_constants[i], found->spec_constant_count);
   found = read_interface(context, "reflect/bda.comp.spv");
   REQUIRE_EACH_CLEAN(nirlayout_push_constant_range, found->push_constant_ranges[i], found->push_constant_range_count);
   REQUIRE_EACH_CLEAN(nirlayout_spirv_block, found->blocks[i], found->block_count);
   found = read_interface(context, "reflect/partial.vert.spv");
   REQUIRE_EACH_CLEAN(nirlayout_vertex_input, found->vertex_inputs[i], found->vertex_input_count);
   found = read_interface(context, "reflect/tensor.comp.spv");
   REQUIRE_EACH_CLEAN(nirlayout_spirv_warning, found->warnings[i], found->warning_count);
   found = read_interface(context, "cases/image_use.comp.spv");
   REQUIRE_EACH_CLEAN(nirlayout_image, found->images[i], found->image_count);
   found = read_interface(context, "cases/gl_plain_uniforms.frag.spv");
   REQUIRE_EACH_CLEAN(nirlayout_plain_uniform, found->plain_uniforms[i], found->plain_uniform_count);
   REQUIRE_EACH_CLEAN(nirlayout_atomic_counter, found->atomic_counters[i], found->atomic_counter_count);
   found = read_interface(context, "cases/task_payload.task.spv");
   REQUIRE_EACH_CLEAN(nirlayout_payload, found->payloads[i], found->payload_count);
   REQUIRE_EACH_CLEAN(nirlayout_requirement, found->requirements[i], found->requirement_count);

   nirlayout_entry_points *entries = DIRTY(nirlayout_spirv_entry_points(context, module.words, module.size / 4));
   REQUIRE_CLEAN(nirlayout_entry_points, entries);
   REQUIRE_EACH_CLEAN(nirlayout_entry_point, entries->items[i], entries->count);
   ralloc_free(context);
}

CASE(blocks_and_changes)
{
   nirlayout_interface *found = read_interface(NULL, "blocks/tail_padding.frag.spv");
   REQUIRE_EACH_CLEAN(nirlayout_descriptor, found->descriptors[i], found->descriptor_count);

   glsl_struct_field fields[] = {member(glsl_float_type(), "a"), member(glsl_vec4_type(), "b"), member(glsl_float_type(), "c")};
   const glsl_type *loose = glsl_struct_type(fields, 3, "Loose", false);
   nirlayout_block_layout *layout =
      DIRTY(nirlayout_get_block_layout(found, loose, NIRLAYOUT_BLOCK_UNIFORM, NIRLAYOUT_RULE_STD140));
   REQUIRE_CLEAN(nirlayout_block_layout, layout);
   REQUIRE_EACH_CLEAN(nirlayout_block_member, layout->members[i], layout->member_count);
   REQUIRE_EACH_CLEAN(nirlayout_member_order, layout->smaller_orders[i], layout->smaller_order_count);
   fields[0].offset = fields[1].offset = fields[2].offset = 0;
   const glsl_type *overlapping = glsl_struct_type(fields, 3, "Overlapping", false);
   layout = DIRTY(nirlayout_get_block_layout(found, overlapping, NIRLAYOUT_BLOCK_UNIFORM, NIRLAYOUT_RULE_DECLARED));
   REQUIRE_EACH_CLEAN(nirlayout_block_fault, layout->faults[i], layout->fault_count);

   read_spirv("blocks/trailing.frag.spv", &other_module);
   nirlayout_changes *changes =
      DIRTY(nirlayout_diff_spirv(found, module.words, module.size / 4, other_module.words, other_module.size / 4, NULL));
   REQUIRE_CLEAN(nirlayout_changes, changes);
   REQUIRE_EACH_CLEAN(nirlayout_change, changes->items[i], changes->count);
   ralloc_free(found);
}

CASE(pipeline_layouts)
{
   void *context = ralloc_context(NULL);
   const nirlayout_interface *stages[] = {read_interface(context, "cases/drift.vert.spv"),
                                          read_interface(context, "cases/drift.frag.spv")};
   const nirlayout_layout_options options = {.struct_size = sizeof(options), .allows_conflicts = true};
   const nirlayout_pipeline_layout *layout = DIRTY(nirlayout_get_pipeline_layout(context, stages, 2, &options));
   REQUIRE_CLEAN(nirlayout_pipeline_layout, layout);
   REQUIRE_CLEAN(nirlayout_specialization_info, layout->specializations);
   REQUIRE_EACH_CLEAN(nirlayout_set_layout, layout->sets[i], layout->set_count);
   REQUIRE_EACH_CLEAN(nirlayout_binding_source, layout->sets[0]->sources[i], layout->sets[0]->binding_count);
   REQUIRE_EACH_CLEAN(nirlayout_merged_constant, layout->spec_constants[i], layout->spec_constant_count);
   REQUIRE_EACH_CLEAN(nirlayout_link_diagnostic, layout->diagnostics[i], layout->diagnostic_count);
   ralloc_free(context);
}

CASE(captures_and_links)
{
   void *context = ralloc_context(NULL);
   nir_shader *shader = read_interface(context, "bad_xfb_block_array_overlap.vert.spv")->shader;
   nir_xfb_varyings_info *varyings;
   REQUIRE(DIRTY(nir_gather_xfb_info_with_varyings(shader, context, &varyings)));
   require_clean_shader(shader);
   REQUIRE_CLEAN(nir_xfb_varyings_info, varyings);
   REQUIRE_EACH_CLEAN(nir_xfb_varying_info, &varyings->varyings[i], varyings->varying_count);
   nirlayout_diagnostics *diagnostics;
   REQUIRE(DIRTY(nirlayout_validate_xfb(shader, NULL, &diagnostics)) == 1);
   REQUIRE_CLEAN(nirlayout_diagnostics, diagnostics);
   REQUIRE_CLEAN(nirlayout_diagnostic, &diagnostics->items[0]);
   ralloc_free(diagnostics);

   nir_shader *producer = read_interface(context, "link/particles.geom.spv")->shader;
   const char *const names[] = {"debris", "missing"};
   nirlayout_list_errors *errors;
   const nirlayout_capture_list *list = DIRTY(nirlayout_capture_varyings(producer, names, 1, false, NULL, NULL));
   REQUIRE_CLEAN(nirlayout_capture_list, list);
   REQUIRE_EACH_CLEAN(nirlayout_listed_varying, &list->entries[i], list->entry_count);
   REQUIRE(!DIRTY(nirlayout_capture_varyings(producer, names, 2, false, NULL, &errors)) && nirlayout_take_error());
   REQUIRE_EACH_CLEAN(nirlayout_list_error, &errors->items[i], errors->count);
   ralloc_free(errors);

   nirlayout_link_report *report;
   DIRTY(nirlayout_match_stages(producer, read_interface(context, "link/swapped.frag.spv")->shader, NULL, &report));
   REQUIRE_EACH_CLEAN(nirlayout_link_diagnostic, &report->diagnostics[i], report->diagnostic_count);
   REQUIRE_EACH_CLEAN(nirlayout_connection, &report->connections[i], report->connection_count);
   ralloc_free(report);
   ralloc_free(context);
}
