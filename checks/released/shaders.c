/* shaders write FILE MODULE...: stores the shader of each entry point, whole and stripped.
 * shaders rewrite FILE: restores each stored shader, and stores it again.
 * Both print what each stored shader has. */
#include <inttypes.h>
#include <string.h>

#define MOST_SPIRV_WORDS (1 << 20)
#include "common.h"
#include "nir_serialize.h"
#include "nirlayout.h"

static struct spirv file;

static const char *
or_none(const char *text)
{
   return text ? text : "none";
}

static void
print(nir_shader *shader, bool has_names)
{
   const shader_info *info = &shader->info;
   printf("shader %s: stage %d, slots %" PRIx64 " %" PRIx64 ", workgroup %u, %u ubos, %u ssbos, %u textures\n",
          or_none(has_names ? info->name : NULL), info->stage, info->inputs_read, info->outputs_written,
          info->workgroup_size[0], info->num_ubos, info->num_ssbos, info->num_textures);
   nir_foreach_variable_in_shader(var, shader) {
      printf("variable %s %s: mode %x, location %d.%u, set %u.%u, offset %u, usage %u, semantic %s\n",
             glsl_get_type_name(var->type), or_none(has_names ? var->name : NULL), var->data.mode,
             var->data.location, var->data.location_frac, var->data.descriptor_set, var->data.binding,
             var->data.offset, nirlayout_variable_usage(var), or_none(nirlayout_variable_semantic(var)));
   }
   for (unsigned i = 0; shader->xfb_info && i < shader->xfb_info->output_count; i++) {
      const nir_xfb_output_info *output = &shader->xfb_info->outputs[i];
      printf("capture %u.%x at %u:%u\n", output->location, output->component_mask, output->buffer, output->offset);
   }
}

static void
store(struct blob *blob, nir_shader *shader, bool strip)
{
   blob_write_uint8(blob, strip);
   nir_serialize(blob, shader, strip);
   print(shader, !strip);
}

static void
store_module(struct blob *blob, const char *path)
{
   read_spirv(path, &file);
   nirlayout_entry_points *entries = nirlayout_spirv_entry_points(NULL, file.words, file.size / 4);
   for (unsigned i = 0; entries && i < entries->count; i++) {
      const nirlayout_spirv_options options = {.struct_size = sizeof(options),
                                               .entry_point = entries->items[i]->name,
                                               .stage_bit = 1u << entries->items[i]->stage};
      nirlayout_interface *found = nirlayout_interface_from_spirv(entries, file.words, file.size / 4, &options);
      for (unsigned strip = 0; found && strip < 2; strip++)
         store(blob, found->shader, strip);
   }
   ralloc_free(entries);
   /* Some test modules are invalid on purpose. */
   nirlayout_take_error();
}

int
main(int argc, char **argv)
{
   REQUIRE(argc > 2);
   struct blob blob;
   blob_init(&blob);
   glsl_type_singleton_init_or_ref();
   if (strcmp(argv[1], "write") == 0) {
      for (int i = 3; i < argc; i++)
         store_module(&blob, argv[i]);
   } else {
      struct blob_reader reader;
      read_spirv(argv[2], &file);
      blob_reader_init(&reader, file.words, file.size);
      while (reader.current < reader.end) {
         const bool strip = blob_read_uint8(&reader);
         nir_shader *shader = nir_deserialize(NULL, NULL, &reader);
         REQUIRE(shader);
         store(&blob, shader, strip);
         ralloc_free(shader);
      }
   }
   FILE *stored = fopen(argv[2], "wb");
   REQUIRE(stored && fwrite(blob.data, blob.size, 1, stored) == 1 && fclose(stored) == 0);
   REQUIRE(!nirlayout_take_error());
}
