/* vulkan_xfb VERTEX [GEOMETRY]: draws, and looks for every value where the gather says that it is.
 * The shaders write each component's own address into it: see tags.glsl. */
#include "shaders.h"
#include "spirv/nir_spirv.h"
#include "spirv/spirv_info.h"
#include "vulkan_draw.h"

static float
tag(unsigned point, unsigned location, unsigned component)
{
   return 1000 * point + 10 * (location - VARYING_SLOT_VAR0) + component;
}

static nir_shader *
gather(const struct spirv *module, int stage)
{
   const struct spirv_capabilities capabilities = {
      .Shader = true, .Geometry = true, .GeometryStreams = true, .TransformFeedback = true, .Float64 = true,
   };
   const struct spirv_to_nir_options options = {.environment = NIR_SPIRV_VULKAN, .capabilities = &capabilities};
   nir_shader *shader = spirv_to_nir(module->words, module->size / 4, NULL, 0, stage, "main", &options, &no_options);
   REQUIRE(shader);
   nir_split_var_copies(shader);
   nir_split_per_member_structs(shader);
   nir_shader_gather_xfb_info(shader);
   REQUIRE(shader->xfb_info && shader->xfb_info->output_count);
   return shader;
}

/* Each value that is found is rubbed out, so that whatever remains was written where nothing belongs. */
static void
find_output(const nir_xfb_info *info, const nir_xfb_output_info *out, struct capture *capture)
{
   for (unsigned point = 0; point < DRAWN_POINTS; point++) {
      unsigned index = (point * info->buffers[out->buffer].stride + out->offset) / sizeof(float);
      u_foreach_bit(component, out->component_mask) {
         REQUIRE(index < CAPTURE_FLOATS);
         float *found = &capture->buffers[out->buffer][index++];
         printf("buffer %u byte %u: %g\n", out->buffer, 4 * (index - 1), *found);
         REQUIRE(*found == tag(point, out->location, component));
         *found = UNWRITTEN;
      }
   }
}

int
main(int argc, char **argv)
{
   static struct spirv modules[2];
   static struct capture capture;
   REQUIRE(argc == 2 || argc == 3);
   for (int i = 1; i < argc; i++)
      read_spirv(argv[i], &modules[i - 1]);
   const struct spirv *geometry = argc == 3 ? &modules[1] : NULL;
   draw_and_capture(&modules[0], geometry, &capture);

   glsl_type_singleton_init_or_ref();
   nir_shader *shader = gather(&modules[argc - 2], geometry ? MESA_SHADER_GEOMETRY : MESA_SHADER_VERTEX);
   for (unsigned i = 0; i < shader->xfb_info->output_count; i++)
      find_output(shader->xfb_info, &shader->xfb_info->outputs[i], &capture);
   for (unsigned i = 0; i < CAPTURE_BUFFERS * CAPTURE_FLOATS; i++)
      REQUIRE(capture.buffers[i / CAPTURE_FLOATS][i % CAPTURE_FLOATS] == UNWRITTEN);
   ralloc_free(shader);
   glsl_type_singleton_decref();
}
