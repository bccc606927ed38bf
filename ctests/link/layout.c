/* One layout for several stages, and the rules between them, as an engine asks for them. */
#include "cases.h"
#include "nirlayout.h"

/* VkShaderStageFlagBits and VkFormat. */
enum { VERTEX = 0x1, FRAGMENT = 0x10, COMPUTE = 0x20, R32G32B32A32_SFLOAT = 109 };

#if __has_include(<vulkan/vulkan_core.h>) && UINTPTR_MAX == UINT64_MAX
#include <vulkan/vulkan_core.h>
#define SAME(ours, our_field, theirs, their_field)                                            \
   _Static_assert(sizeof(ours) == sizeof(theirs) &&                                           \
                     offsetof(ours, our_field) == offsetof(theirs, their_field) &&            \
                     sizeof(((ours *)0)->our_field) == sizeof(((theirs *)0)->their_field), #our_field)
SAME(nirlayout_set_binding, binding, VkDescriptorSetLayoutBinding, binding);
SAME(nirlayout_set_binding, descriptor_type, VkDescriptorSetLayoutBinding, descriptorType);
SAME(nirlayout_set_binding, descriptor_count, VkDescriptorSetLayoutBinding, descriptorCount);
SAME(nirlayout_set_binding, stage_flags, VkDescriptorSetLayoutBinding, stageFlags);
SAME(nirlayout_set_binding, immutable_samplers, VkDescriptorSetLayoutBinding, pImmutableSamplers);
SAME(nirlayout_stage_range, stage_flags, VkPushConstantRange, stageFlags);
SAME(nirlayout_stage_range, offset, VkPushConstantRange, offset);
SAME(nirlayout_stage_range, size, VkPushConstantRange, size);
SAME(nirlayout_vertex_attribute, location, VkVertexInputAttributeDescription, location);
SAME(nirlayout_vertex_attribute, binding, VkVertexInputAttributeDescription, binding);
SAME(nirlayout_vertex_attribute, format, VkVertexInputAttributeDescription, format);
SAME(nirlayout_vertex_attribute, offset, VkVertexInputAttributeDescription, offset);
#endif

static const nirlayout_interface *
read_interface(void *mem_ctx, const char *path)
{
   static struct spirv module;
   read_spirv(path, &module);
   const nirlayout_interface *found = nirlayout_interface_from_spirv(mem_ctx, module.words, module.size / 4, NULL);
   REQUIRE(found);
   return found;
}

CASE(a_layout_has_vulkan_s_numbers)
{
   void *context = ralloc_context(NULL);
   const nirlayout_interface *stages[] = {read_interface(context, "cases/shared_location.vert.spv"),
                                          read_interface(context, "link/bindless.frag.spv"),
                                          read_interface(context, "cases/push_tail.comp.spv")};
   nirlayout_layout_options options = {.struct_size = sizeof(options), .runtime_array_count = 64, .includes_unused = true};
   const nirlayout_pipeline_layout *layout = nirlayout_get_pipeline_layout(context, stages, 3, &options);
   REQUIRE(layout && ralloc_parent(layout) == context && layout->diagnostic_count == 0);

   REQUIRE(layout->set_count == 4 && layout->sets[1]->binding_count == 1 && layout->sets[2]->binding_count == 0);
   const nirlayout_set_binding *binding = &layout->sets[1]->bindings[0];
   REQUIRE(binding->descriptor_type == NIRLAYOUT_DESCRIPTOR_COMBINED_IMAGE_SAMPLER && binding->descriptor_count == 64);
   REQUIRE(binding->binding == 0 && binding->stage_flags == FRAGMENT && !binding->immutable_samplers);
   const nirlayout_binding_source *source = layout->sets[1]->sources[0];
   REQUIRE(source->is_runtime_array && source->variable_count == 2 && !strcmp(source->variables[1]->name, "samplers"));

   const nirlayout_stage_range range = {COMPUTE, 0, 20};
   REQUIRE(layout->push_constant_range_count == 1 && !memcmp(layout->push_constant_ranges, &range, sizeof(range)));
   const nirlayout_vertex_attribute attribute = {0, 0, R32G32B32A32_SFLOAT, 0};
   REQUIRE(layout->vertex_attribute_count == 1 && !memcmp(layout->vertex_attributes, &attribute, sizeof(attribute)));
   REQUIRE(layout->vertex_stride == 16);

   const nirlayout_specialization_info *values = &layout->specializations[1];
   REQUIRE(layout->spec_constant_count == 2 && !strcmp(layout->spec_constants[1]->declaration->name, "DENSITY"));
   REQUIRE(values->entry_count == 2 && values->entries[1].constant_id == 9 && values->data_size == 16);
   REQUIRE(!memcmp((const char *)values->data + values->entries[0].offset, &(uint32_t){1}, values->entries[0].size));
   REQUIRE(!memcmp((const char *)values->data + values->entries[1].offset, &(double){0.25}, values->entries[1].size));
   ralloc_free(context);
}

CASE(a_conflict_is_refused_unless_it_is_allowed)
{
   void *context = ralloc_context(NULL);
   const nirlayout_interface *stages[] = {read_interface(context, "cases/drift.vert.spv"),
                                          read_interface(context, "cases/drift.frag.spv")};
   REQUIRE(!nirlayout_get_pipeline_layout(context, stages, 2, NULL));
   require_message("interface 0 and interface 1: set 0, binding 1", "`tex`");

   const nirlayout_layout_options options = {.struct_size = sizeof(options), .allows_conflicts = true};
   const nirlayout_pipeline_layout *layout = nirlayout_get_pipeline_layout(context, stages, 2, &options);
   REQUIRE(layout && layout->diagnostic_count == 4 && layout->push_constant_ranges[0].stage_flags == (VERTEX | FRAGMENT));
   const nirlayout_link_diagnostic *conflict = layout->diagnostics[1];
   REQUIRE(conflict->is_error && conflict->consumer == stages[1]->shader && !strcmp(conflict->output->name, "obj"));
   REQUIRE(!layout->diagnostics[3]->is_error && strstr(layout->diagnostics[3]->message, "constant 0"));

   const nir_shader *shaders[] = {stages[0]->shader, stages[1]->shader};
   nirlayout_link_report *report;
   REQUIRE(nirlayout_link_pipeline(shaders, 2, NULL, &report) == 1);
   REQUIRE(report->diagnostic_count == 3 && !strcmp(report->diagnostics[1].message, conflict->message));
   ralloc_free(report);
   ralloc_free(context);
}

CASE(execution_modes_are_read_from_the_shader_s_info)
{
   void *context = ralloc_context(NULL);
   nir_shader *geometry = read_interface(context, "cases/tess_topology.geom.spv")->shader;
   const nir_shader *shaders[] = {read_interface(context, "cases/tess_topology.vert.spv")->shader,
                                  read_interface(context, "cases/tess_topology.tesc.spv")->shader,
                                  read_interface(context, "cases/tess_topology.tese.spv")->shader, geometry};
   nirlayout_link_report *report;
   REQUIRE(nirlayout_link_pipeline(shaders, 4, NULL, &report) == 1);
   const nirlayout_link_diagnostic *last = &report->diagnostics[report->diagnostic_count - 1];
   REQUIRE(strstr(last->rule, "00739") && last->consumer == geometry && !last->input);
   ralloc_free(report);

   geometry->info.gs.input_primitive = MESA_PRIM_LINES;
   geometry->info.gs.vertices_in = 2;
   REQUIRE(nirlayout_link_pipeline(shaders, 4, NULL, NULL) == 0);
   ralloc_free(context);
}

CASE(each_stage_keeps_the_constants_that_it_was_read_with)
{
   void *context = ralloc_context(NULL);
   const nirlayout_interface *stages[] = {read_interface(context, "cases/drift.vert.spv"),
                                          read_interface(context, "cases/drift.frag.spv")};
   const nirlayout_layout_options options = {.struct_size = sizeof(options), .allows_conflicts = true};
   const nirlayout_pipeline_layout *layout = nirlayout_get_pipeline_layout(context, stages, 2, &options);
   for (unsigned i = 0; i < 2; i++) {
      const nirlayout_specialization_info *values = &layout->specializations[i];
      REQUIRE(values->entry_count == 1 && values->data_size == 4);
      REQUIRE(!memcmp(values->data, &stages[i]->spec_constants[0]->value.u32, 4));
   }
   REQUIRE(memcmp(layout->specializations[0].data, layout->specializations[1].data, 4));
   ralloc_free(context);
}

CASE(a_runtime_array_s_count_is_asked_for)
{
   void *context = ralloc_context(NULL);
   const nirlayout_interface *stage = read_interface(context, "engine/min_count.comp.spv");
   REQUIRE(!nirlayout_get_pipeline_layout(context, &stage, 1, NULL));
   require_message("`inputs`", "runtime_array_count");

   const nirlayout_layout_options options = {.struct_size = sizeof(options), .runtime_array_count = 2};
   const nirlayout_set_layout *set = nirlayout_get_pipeline_layout(context, &stage, 1, &options)->sets[0];
   REQUIRE(set->bindings[1].descriptor_count == 6 && set->sources[1]->has_dynamic_index);
   ralloc_free(context);
}

/* In std430 a struct of a vec4 and a float takes 32 bytes, and the host pushes all of them. */
CASE(an_interface_and_its_layout_have_one_range)
{
   void *context = ralloc_context(NULL);
   const nirlayout_interface *stage = read_interface(context, "engine/push_nested.comp.spv");
   const nirlayout_pipeline_layout *layout = nirlayout_get_pipeline_layout(context, &stage, 1, NULL);
   REQUIRE(stage->push_constant_ranges[0]->size == 32 && layout->push_constant_ranges[0].size == 32);
   ralloc_free(context);
}

CASE(a_mutable_binding_lists_its_types)
{
   void *context = ralloc_context(NULL);
   const nirlayout_interface *stage = read_interface(context, "engine/mutable.slang.spv");
   nirlayout_layout_options options = {.struct_size = sizeof(options), .runtime_array_count = 8};
   REQUIRE(!nirlayout_get_pipeline_layout(context, &stage, 1, &options));
   require_message("storage_image", "allows_mutable");

   options.allows_mutable = true;
   const nirlayout_set_layout *set = nirlayout_get_pipeline_layout(context, &stage, 1, &options)->sets[0];
   const nirlayout_binding_source *heap = set->sources[0];
   REQUIRE(set->bindings[0].descriptor_type == 1000351000 && heap->mutable_type_count == 2);
   REQUIRE(heap->mutable_types[0] == 2 && heap->mutable_types[1] == 3);
   ralloc_free(context);
}

CASE(interfaces_are_linked_and_a_rule_can_be_allowed)
{
   void *context = ralloc_context(NULL);
   const nirlayout_interface *rays[] = {read_interface(context, "engine/ray_payload.rgen.spv"),
                                        read_interface(context, "engine/ray_payload.rchit.spv")};
   nirlayout_link_report *report;
   REQUIRE(nirlayout_link_interfaces(rays, 2, NULL, &report) == 1);
   REQUIRE(report->diagnostics[0].producer == rays[1]->shader && !strcmp(report->diagnostics[0].output->name, "hit"));
   ralloc_free(report);

   const nirlayout_interface *stages[] = {read_interface(context, "engine/dead_input.vert.spv"),
                                          read_interface(context, "engine/dead_input.frag.spv")};
   const char *rule = "08743";
   const nirlayout_link_options options = {.struct_size = sizeof(options), .allowed_rules = &rule, .allowed_rule_count = 1};
   REQUIRE(nirlayout_link_interfaces(stages, 2, NULL, NULL) == 1 && nirlayout_link_interfaces(stages, 2, &options, NULL) == 0);
   rule = "8734";
   REQUIRE(nirlayout_link_interfaces(stages, 2, &options, &report) == 1 && !report);
   require_message("`8734`", "no rule");
   ralloc_free(context);
}

CASE(an_engine_reads_names_and_types_through_calls)
{
   void *context = nirlayout_create_context();
   const nirlayout_interface *stages[] = {read_interface(context, "engine/trimmed.vert.spv"),
                                          read_interface(context, "engine/trimmed.frag.spv")};
   REQUIRE(nirlayout_interface_stage_bit(stages[1]) == FRAGMENT && nirlayout_workgroup_size(stages[1], 0) == 0);
   const nir_variable *frame = stages[0]->descriptors[0]->variable;
   const nirlayout_type_info *block = nirlayout_get_type_info(context, nirlayout_variable_type(frame));
   REQUIRE(!strcmp(nirlayout_variable_name(frame), "frame") && !strcmp(block->name, "Frame"));
   REQUIRE(block->member_count == 2 && !strcmp(block->members[1]->name, "time") && block->members[1]->offset == 80);
   const nirlayout_type_info *matrix = nirlayout_get_type_info(context, block->members[0]->type);
   REQUIRE(matrix->rows == 4 && matrix->columns == 4 && matrix->stride == 16 && matrix->is_float && matrix->bit_size == 32);
   REQUIRE(matrix->image_view_type == UINT32_MAX && !matrix->element);

   const nirlayout_interface *compute = read_interface(context, "engine/mutable.slang.spv");
   const nirlayout_type_info *heap = nirlayout_get_type_info(context, nirlayout_variable_type(compute->descriptors[0]->variable));
   REQUIRE(heap->array_length == 0 && nirlayout_get_type_info(context, heap->element)->image_view_type == 1);
   REQUIRE(nirlayout_workgroup_size(compute, 1) == 8 && nirlayout_workgroup_size(compute, 3) == 0);
   require_message("axis", "3");

   const char *source = nirlayout_write_interface_structs(context, NIRLAYOUT_LANGUAGE_C, stages, (const char *[]){"a", "b"}, 2);
   REQUIRE(strstr(source, "offsetof(Frame, tint) == 64") && strstr(source, "offsetof(Frame, time) == 80"));
   nirlayout_free(context);
}

CASE(bad_arguments_are_refused)
{
   nirlayout_pipeline_layout *empty = nirlayout_get_pipeline_layout(NULL, NULL, 0, NULL);
   REQUIRE(empty && empty->set_count == 0 && empty->spec_constant_count == 0);
   ralloc_free(empty);

   REQUIRE(!nirlayout_get_pipeline_layout(NULL, NULL, 1, NULL));
   require_message("list of interfaces", "NULL");
   REQUIRE(!nirlayout_get_pipeline_layout(NULL, &(const nirlayout_interface *){NULL}, 1, NULL));
   require_message("the interface", "NULL");
   REQUIRE(!nirlayout_get_pipeline_layout(NULL, NULL, 0, &(nirlayout_layout_options){.struct_size = 3}));
   require_message("struct_size", "3");
}
