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
