/* What the C reader gives besides descriptors and blocks. tests/spirv_host_facts.rs has more cases. */
#include "cases.h"
#include "nirlayout.h"

static struct spirv module;

static nirlayout_interface *
reflect(const char *path)
{
   read_spirv(path, &module);
   nirlayout_interface *found = nirlayout_interface_from_spirv(NULL, module.words, module.size / 4, NULL);
   REQUIRE(found);
   return found;
}

static nir_shader *
read_shader(const char *path)
{
   read_spirv(path, &module);
   return nirlayout_shader_from_spirv(NULL, module.words, module.size / 4, NULL);
}

CASE(the_reader_gathers_captures_as_the_vulkan_runtime_does)
{
   nirlayout_interface *found = reflect("../cases/cached.vert.spv");
   nir_shader *shader = read_shader("../cases/cached.vert.spv");
   REQUIRE(found->shader->xfb_info && found->shader->xfb_info->output_count == 2);
   REQUIRE(shader->xfb_info && shader->xfb_info->output_count == 2 && ralloc_parent(shader->xfb_info) == shader);
   ralloc_free(found);
   ralloc_free(shader);

   found = reflect("partial.vert.spv");
   REQUIRE(!found->shader->xfb_info);
   ralloc_free(found);
}

CASE(a_shader_is_not_returned_in_part)
{
   REQUIRE(!read_shader("core_id.comp.spv"));
   require_message("built-in 4160", "nirlayout_interface_from_spirv");
}

CASE(info_has_what_a_driver_decides_by)
{
   nir_shader *shader = read_shader("../info/demote.frag.spv");
   REQUIRE(shader->info.fs.uses_discard && shader->info.writes_memory && shader->info.num_textures == 2);
   REQUIRE(shader->info.next_stage == MESA_SHADER_NONE && !shader->info.label);
   ralloc_free(shader);
   shader = read_shader("../info/patches.tese.spv");
   REQUIRE(shader->info.tess._primitive_mode == TESS_PRIMITIVE_QUADS);
   REQUIRE(shader->info.tess.primitive_mode == 0x0007 /* GL_QUADS */);
   ralloc_free(shader);
}

CASE(uniforms_counters_images_and_payloads)
{
   nirlayout_interface *found = reflect("../cases/gl_plain_uniforms.frag.spv");
   REQUIRE(found->plain_uniform_count == 3 && found->plain_uniforms[1]->location == 7);
   REQUIRE(strcmp(found->plain_uniforms[1]->variable->name, "swirl") == 0);
   REQUIRE(found->atomic_counter_count == 1 && found->atomic_counters[0]->offset == 8);
   ralloc_free(found);

   found = reflect("../cases/image_use.comp.spv");
   REQUIRE(found->image_count == 4 && found->images[0]->format == 37 /* VK_FORMAT_R8G8B8A8_UNORM */);
   REQUIRE(found->images[0]->usage == NIRLAYOUT_USAGE_USED && found->images[0]->access == 0);
   ralloc_free(found);

   found = reflect("../cases/task_payload.task.spv");
   REQUIRE(found->payload_count == 1 && found->payloads[0]->kind == NIRLAYOUT_PAYLOAD_TASK_PAYLOAD);
   REQUIRE(found->payloads[0]->size == 20 && found->payloads[0]->location == UINT32_MAX);
   ralloc_free(found);
}

CASE(counters_requirements_and_shared_memory)
{
   nirlayout_interface *found = reflect("../cases/dxc_default.comp.hlsl.spv");
   for (uint32_t i = 0; i < found->descriptor_count; i++) {
      const nirlayout_descriptor *descriptor = found->descriptors[i];
      if (strcmp(descriptor->variable->name, "visible") == 0)
         REQUIRE(descriptor->counter && descriptor->counter->data.binding == 9);
      else
         REQUIRE(!descriptor->counter);
   }
   const nirlayout_requirement *first = found->requirements[0], *last = found->requirements[2];
   REQUIRE(found->requirement_count == 3 && first->capability == 1 && strcmp(first->name, "Shader") == 0);
   REQUIRE(last->capability == UINT32_MAX && strcmp(last->name, "SPV_GOOGLE_user_type") == 0);
   REQUIRE(last->allowed_by_count == 1 && strcmp(last->allowed_by[0], "VK_GOOGLE_user_type") == 0);
   ralloc_free(found);

   found = reflect("shared_size.comp.spv");
   REQUIRE(found->shared_memory_size == 144 && found->is_shared_memory_specialized);
   ralloc_free(found);
}

CASE(a_member_is_specialised_by_its_declaration_and_not_by_its_type)
{
   nirlayout_interface *found = reflect("../reader/member_spec.comp.spv");
   const uint32_t first = 0;
   REQUIRE(found->block_count == 2 && found->blocks[0]->type == found->blocks[1]->type);
   for (uint32_t i = 0; i < 2; i++) {
      const bool is_a = found->blocks[i]->variable->data.binding == 0;
      REQUIRE(nirlayout_member_is_specialized(found, found->blocks[i], &first, 1) == is_a);
   }
   ralloc_free(found);
}

CASE(a_pointer_names_its_target_and_a_workgroup_its_constants)
{
   nirlayout_interface *found = reflect("../reader/pointers.comp.spv");
   const char *const names[] = {"Nodes", "Counts"};
   nirlayout_pointer_target target;
   REQUIRE(found->blocks[0]->kind == NIRLAYOUT_BLOCK_PUSH_CONSTANT);
   for (uint32_t member = 0; member < 2; member++) {
      REQUIRE(nirlayout_member_pointer(found, found->blocks[0], &member, 1, &target) && target.depth == 1);
      REQUIRE(strcmp(glsl_get_type_name(target.type), names[member]) == 0 && target.block->type == target.type);
   }
   const uint32_t first = 0, *ids = found->workgroup_size_constant_ids;
   REQUIRE(!nirlayout_member_pointer(found, target.block, &first, 1, NULL));
   REQUIRE(ids[0] == 3 && ids[1] == 4 && ids[2] == UINT32_MAX);
   ralloc_free(found);
}

CASE(heaps_outputs_and_initial_values_are_listed)
{
   nirlayout_interface *found = reflect("../reader/heap_stride_old.frag.spv");
   REQUIRE(found->heap_item_count == 2 && found->heap_items[0]->stride == 64);
   REQUIRE(found->heap_items[1]->is_in_sampler_heap && found->heap_items[1]->stride == UINT32_MAX);
   REQUIRE(found->input_count == 0 && found->output_count == 1);
   REQUIRE(found->outputs[0]->location == 0 && found->outputs[0]->builtin == UINT32_MAX);
   ralloc_free(found);

   found = reflect("../reader/gl_init.frag.spv");
   REQUIRE(found->plain_uniforms[0]->initial_value_count == 1);
   REQUIRE(found->plain_uniforms[0]->initial_value[0] == 0x3f800000);
   ralloc_free(found);

   found = reflect("../reader/unread_type.comp.spv");
   REQUIRE(found->descriptor_count == 2 && found->block_count == 0 && found->shared_memory_size == UINT32_MAX);
   ralloc_free(found);
}
