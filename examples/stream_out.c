/* What a driver does with a shader: loads its SPIR-V, gathers, and fills a stream-out table. */
#include "nir.h"
#include "nir_xfb_info.h"
#include "nirlayout.h"

static nir_shader *
load_shader(void *mem_ctx, FILE *file)
{
   uint32_t *words = NULL;
   size_t count = 0;
   while (!feof(file) && !ferror(file)) {
      words = reralloc(mem_ctx, words, uint32_t, 2 * count + 1024);
      if (!words)
         return NULL;
      count += fread(words + count, sizeof(*words), count + 1024, file);
   }
   return nirlayout_shader_from_spirv(mem_ctx, words, count, NULL);
}

/* A capture names only a slot and its components. Its variable is the last that starts at or before them. */
static const nir_variable *
source_of(const nir_shader *shader, const nir_xfb_output_info *output)
{
   const nir_variable *source = NULL;
   int latest = -1;
   nir_foreach_shader_out_variable(var, shader) {
      const int start = 4 * var->data.location + (int)var->data.location_frac;
      if (var->data.explicit_xfb_buffer && start > latest && start <= 4 * output->location + output->component_offset) {
         source = var;
         latest = start;
      }
   }
   return source;
}

static void
print_table(const nir_shader *shader, const nir_xfb_info *xfb)
{
   u_foreach_bit(buffer, xfb->buffers_written) {
      printf("buffer %u: stride %u, stream %u\n", buffer, xfb->buffers[buffer].stride,
             xfb->buffer_to_stream[buffer]);
      for (unsigned i = 0; i < xfb->output_count; i++) {
         const nir_xfb_output_info *output = &xfb->outputs[i];
         const nir_variable *var = source_of(shader, output);
         const unsigned components = util_bitcount(output->component_mask);
         if (output->buffer == buffer && var)
            printf("  bytes %2u to %2u: %s %s, from %s.%.*s\n", output->offset, output->offset + 4 * components - 1,
                   glsl_get_type_name(var->type), var->name ? var->name : "(no name)",
                   gl_varying_slot_name_for_stage(output->location, shader->info.stage), (int)components,
                   &"xyzw"[output->component_offset]);
      }
   }
}

int
main(int argc, char **argv)
{
   if (argc != 2) {
      fprintf(stderr, "usage: stream-out SHADER.spv\n");
      return 2;
   }
   FILE *file = fopen(argv[1], "rb");
   if (!file) {
      perror(argv[1]);
      return 2;
   }

   glsl_type_singleton_init_or_ref();
   void *mem_ctx = ralloc_context(NULL);
   nir_shader *shader = load_shader(mem_ctx, file);
   nir_xfb_info *xfb = shader ? nir_gather_xfb_info(shader, mem_ctx) : NULL;
   const char *error = nirlayout_take_error();
   if (error)
      fprintf(stderr, "%s: %s\n", argv[1], error);
   else if (xfb)
      print_table(shader, xfb);
   else
      puts("nothing is captured");

   ralloc_free(mem_ctx);
   glsl_type_singleton_decref();
   fclose(file);
   return error ? 2 : 0;
}
