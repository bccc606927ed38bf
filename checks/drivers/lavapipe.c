#include "lavapipe.inc"

void
fill_table(nir_shader *nir, struct pipe_stream_output_info *table)
{
   /* The Vulkan runtime has gathered by the time lavapipe sees a shader. */
   nir_shader_gather_xfb_info(nir);

   struct lvp_pipeline_nir pipeline_nir = {nir};
   struct lvp_shader shader = {.pipeline_nir = &pipeline_nir};
   lvp_shader_xfb_init(&shader);
   *table = shader.stream_output;
}
