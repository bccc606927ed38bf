/* front-end VERTEX.spv FRAGMENT.spv CACHE: a small Vulkan driver's front end.
 *
 * It reads two stages, removes their dead variables, links them and decides whether depth can be tested
 * early. The linked shaders go into the file CACHE, from which the next run gets them without the SPIR-V
 * being parsed. */
#include "nir.h"
#include "nir_serialize.h"
#include "nirlayout.h"

struct file {
   uint8_t *bytes;
   size_t size;
};

struct pipeline {
   nir_shader *vertex, *fragment;
   /* How many output slots the vertex shader must write. */
   uint32_t kept_slots;
};

/* A file that cannot be read has no bytes. */
static struct file
load(void *mem_ctx, const char *path)
{
   struct file file = {0};
   FILE *stream = fopen(path, "rb");
   if (!stream)
      return file;
   const long size = fseek(stream, 0, SEEK_END) == 0 ? ftell(stream) : -1;
   rewind(stream);
   if (size >= 0 && (file.bytes = ralloc_size(mem_ctx, size)))
      file.size = fread(file.bytes, 1, size, stream);
   fclose(stream);
   return file;
}

/* An output that transform feedback captures must stay, even if the shader never writes it. */
static bool
is_not_captured(nir_variable *var, UNUSED void *data)
{
   /* An array of blocks has its offsets on the members. */
   const bool has_offset = var->data.explicit_offset || glsl_type_is_interface(glsl_without_array(var->type));
   return !(var->data.explicit_xfb_buffer && has_offset);
}

static nir_shader *
read_stage(void *mem_ctx, struct file module, const char *entry_point)
{
   return nirlayout_shader_from_spirv(mem_ctx, (uint32_t *)module.bytes, module.size / 4, entry_point);
}

static bool
stages_match(const struct pipeline *pipeline)
{
   nirlayout_link_report *report;
   const uint32_t errors = nirlayout_match_stages(pipeline->vertex, pipeline->fragment, NULL, &report);
   for (size_t i = 0; report && i < report->diagnostic_count; i++) {
      if (report->diagnostics[i].is_error)
         fprintf(stderr, "%s\n", report->diagnostics[i].message);
   }
   ralloc_free(report);
   return errors == 0;
}

static bool
compile(void *mem_ctx, const struct file modules[2], struct pipeline *pipeline)
{
   pipeline->vertex = read_stage(mem_ctx, modules[0], "main:vertex");
   pipeline->fragment = read_stage(mem_ctx, modules[1], "main:fragment");
   /* Vulkan matches declarations, so this comes before any is removed. */
   if (!pipeline->vertex || !pipeline->fragment || !stages_match(pipeline))
      return false;

   const nir_remove_dead_variables_options options = {.can_remove_var = is_not_captured};
   nir_remove_dead_variables(pipeline->vertex, nir_var_all, &options);
   nir_remove_dead_variables(pipeline->fragment, nir_var_all, &options);
   nir_shader_gather_info(pipeline->vertex, nir_shader_get_entrypoint(pipeline->vertex));
   nir_shader_gather_info(pipeline->fragment, nir_shader_get_entrypoint(pipeline->fragment));
   return nirlayout_assign_linked_locations(pipeline->vertex, pipeline->fragment, &pipeline->kept_slots);
}

/* The key is all that the result depends on. A real driver would hash it, with its own build's id. */
static void
write_key(struct blob *blob, const struct file modules[2])
{
   blob_write_string(blob, nirlayout_version());
   for (unsigned i = 0; i < 2; i++) {
      blob_write_uint64(blob, modules[i].size);
      blob_write_bytes(blob, modules[i].bytes, modules[i].size);
   }
}

/* A cache that is missing, stale or damaged is a miss, and no error. */
static bool
restore(void *mem_ctx, struct file cache, const struct blob *key, struct pipeline *pipeline)
{
   struct blob_reader reader;
   blob_reader_init(&reader, cache.bytes, cache.size);
   const void *stored_key = blob_read_bytes(&reader, key->size);
   if (key->out_of_memory || !stored_key || memcmp(stored_key, key->data, key->size) != 0)
      return false;
   pipeline->kept_slots = blob_read_uint32(&reader);
   pipeline->vertex = nir_deserialize(mem_ctx, NULL, &reader);
   pipeline->fragment = nir_deserialize(mem_ctx, NULL, &reader);
   return !nirlayout_take_error();
}

/* `blob` already has the key. */
static bool
store(const char *path, struct blob *blob, const struct pipeline *pipeline)
{
   blob_write_uint32(blob, pipeline->kept_slots);
   nir_serialize(blob, pipeline->vertex, false);
   nir_serialize(blob, pipeline->fragment, false);
   FILE *stream = blob->out_of_memory ? NULL : fopen(path, "wb");
   const bool is_written = stream && fwrite(blob->data, 1, blob->size, stream) == blob->size;
   return stream && fclose(stream) == 0 && is_written;
}

/* Why depth must be tested after the fragment shader has run, or NULL if it need not be. */
static const char *
reason_for_late_depth(const shader_info *info)
{
   const uint64_t results = BITFIELD64_BIT(FRAG_RESULT_DEPTH) | BITFIELD64_BIT(FRAG_RESULT_STENCIL) |
                            BITFIELD64_BIT(FRAG_RESULT_SAMPLE_MASK);
   if (info->fs.early_fragment_tests)
      return NULL;
   if (info->outputs_written & results)
      return "writes depth, stencil or the sample mask";
   if (info->writes_memory)
      return "writes memory";
   return info->fs.uses_discard ? "discards" : NULL;
}

static void
print_pipeline(const struct pipeline *pipeline)
{
   const nir_shader *vertex = pipeline->vertex, *fragment = pipeline->fragment;
   printf("variables: %u and %u\n", exec_list_length(&vertex->variables), exec_list_length(&fragment->variables));
   printf("output slots: %u of %u kept\n", pipeline->kept_slots, vertex->num_outputs);
   nir_foreach_shader_in_variable(var, fragment) {
      printf("input %u: %s\n", var->data.driver_location,
             gl_varying_slot_name_for_stage(var->data.location, MESA_SHADER_FRAGMENT));
   }
   printf("captured outputs: %u\n", vertex->xfb_info ? vertex->xfb_info->output_count : 0);
   const char *reason = reason_for_late_depth(&fragment->info);
   printf("depth test: %s%s\n", reason ? "late, since the shader " : "early", reason ? reason : "");
}

static int
run(void *mem_ctx, struct blob *blob, char **paths)
{
   const struct file modules[2] = {load(mem_ctx, paths[0]), load(mem_ctx, paths[1])};
   if (!modules[0].bytes || !modules[1].bytes) {
      fprintf(stderr, "%s cannot be read\n", paths[modules[0].bytes != NULL]);
      return 2;
   }
   struct pipeline pipeline;
   write_key(blob, modules);
   if (restore(mem_ctx, load(mem_ctx, paths[2]), blob, &pipeline)) {
      puts("restored from the cache");
   } else if (compile(mem_ctx, modules, &pipeline)) {
      puts(store(paths[2], blob, &pipeline) ? "compiled" : "compiled, but the cache cannot be written");
   } else {
      const char *refusal = nirlayout_take_error();
      fprintf(stderr, "%s\n", refusal ? refusal : "the stages do not match");
      return 1;
   }
   print_pipeline(&pipeline);
   return 0;
}

int
main(int argc, char **argv)
{
   if (argc != 4) {
      fprintf(stderr, "usage: front-end VERTEX.spv FRAGMENT.spv CACHE\n");
      return 2;
   }
   glsl_type_singleton_init_or_ref();
   void *mem_ctx = ralloc_context(NULL);
   struct blob blob;
   blob_init(&blob);
   const int status = run(mem_ctx, &blob, argv + 1);
   blob_finish(&blob);
   ralloc_free(mem_ctx);
   glsl_type_singleton_decref();
   return status;
}
