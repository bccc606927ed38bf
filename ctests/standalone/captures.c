/* captures SHADER.spv SHADER.captures: the gather gives what Mesa recorded in the second file. */
#include "common.h"
#include "nirlayout.h"

static void
expect_line(FILE *recorded, const char *format, int a, int b, int c, int d)
{
   char ours[128], theirs[128];
   snprintf(ours, sizeof(ours), format, a, b, c, d);
   fputs(ours, stdout);
   REQUIRE(fgets(theirs, sizeof(theirs), recorded) && strcmp(ours, theirs) == 0);
}

int
main(int argc, char **argv)
{
   REQUIRE(argc == 3);
   static struct spirv module;
   read_spirv(argv[1], &module);
   FILE *recorded = fopen(argv[2], "r");
   REQUIRE(recorded);

   glsl_type_singleton_init_or_ref();
   nir_shader *shader = nirlayout_shader_from_spirv(NULL, module.words, module.size / 4, NULL);
   REQUIRE(shader);
   const nir_xfb_info *info = nir_gather_xfb_info(shader, shader);
   REQUIRE(info && nirlayout_validate_xfb(shader, NULL, NULL) == 0);
   u_foreach_bit(buffer, info->buffers_written) {
      expect_line(recorded, "buffer %d stride %d stream %d\n", buffer, info->buffers[buffer].stride,
                  info->buffer_to_stream[buffer], 0);
      for (const nir_xfb_output_info *out = info->outputs; out < info->outputs + info->output_count; out++) {
         if (out->buffer == buffer)
            expect_line(recorded, "  offset %d location %d mask %#x component %d\n", out->offset, out->location,
                        out->component_mask, out->component_offset);
      }
   }
   REQUIRE(fgetc(recorded) == EOF);
   fclose(recorded);
   ralloc_free(shader);
   glsl_type_singleton_decref();
}
