/* print-info FILE.spv: prints shader->info and shader->xfb_info, a name and a number on each line.
 * It builds against Mesa and against nirlayout. vulkan_runtime.py writes fields.inc from our nir.h. */
#include "shader_info.h"

#define FIELD(name) printf(#name " %llx\n", (unsigned long long)info->name);
#define IS(name) (info->stage == MESA_SHADER_##name)
#define HAS_vs IS(VERTEX)
#define HAS_tess (IS(TESS_CTRL) || IS(TESS_EVAL))
#define HAS_gs IS(GEOMETRY)
#define HAS_fs IS(FRAGMENT)
#define HAS_cs (IS(COMPUTE) || IS(KERNEL))
#define HAS_mesh (IS(MESH) || IS(TASK))

static void
print_fields(const shader_info *info)
{
#include "fields.inc"
}

static void
print_captures(const nir_xfb_info *info)
{
   printf("xfb_info %d\n", info != NULL);
   if (!info)
      return;
   printf("xfb_info.written %02x%02x%04x\n", info->buffers_written, info->streams_written, info->output_count);
   for (unsigned i = 0; i < NIR_MAX_XFB_BUFFERS; i++) {
      printf("xfb_info.buffers[%u] %04x%04x%02x\n", i, info->buffers[i].stride, info->buffers[i].varying_count,
             info->buffer_to_stream[i]);
   }
   for (unsigned i = 0; i < info->output_count; i++) {
      const nir_xfb_output_info *output = &info->outputs[i];
      printf("xfb_info.outputs[%u] %02x%04x%02x%02x%02x\n", i, output->buffer, output->offset, output->location,
             output->component_mask, output->component_offset);
   }
}

int
main(int argc, char **argv)
{
   if (argc != 2)
      die("usage", "print-info FILE.spv");
   glsl_type_singleton_init_or_ref();
   nir_shader *shader = read_for_vulkan(load_module(NULL, argv[1]));
#ifndef NIRLAYOUT_VERSION_MAJOR
   const shader_info *info = &shader->info;
   if (IS(VERTEX) || IS(TESS_EVAL) || IS(GEOMETRY))
      nir_shader_gather_xfb_info(shader);
#endif
   print_fields(&shader->info);
   print_captures(shader->xfb_info);
   return 0;
}
