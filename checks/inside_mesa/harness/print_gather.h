/* Everything that a caller can see of a gather, as text. */
#pragma once

#include "builder.h"
#include "seeded.h"

static inline void
maybe_add_earlier_info(nir_shader *shader)
{
   earlier_info_freed = false;
   if (!one_in(3))
      return;
   nir_xfb_info *info = add_earlier_info(shader);
   info->buffers_written = below(16);
   info->streams_written = below(16);
   for (unsigned i = 0; i < NIR_MAX_XFB_BUFFERS; i++) {
      info->buffers[i].stride = below(65536);
      info->buffers[i].varying_count = below(9);
      info->buffer_to_stream[i] = below(4);
   }
}

/* Both through nir_print_xfb_info and field by field, lest a fault in one hide a fault in the other. */
static inline void
print_gather(nir_shader *shader)
{
   nir_xfb_info *info = shader->xfb_info;
   printf("earlier info freed %d\n", earlier_info_freed);
   if (!info)
      return;
   nir_print_xfb_info(info, stdout);

   printf("owned by the shader %d, written %x %x\n", ralloc_parent(info) == shader, info->buffers_written,
          info->streams_written);
   for (unsigned i = 0; i < NIR_MAX_XFB_BUFFERS; i++)
      printf("%u %u %u\n", info->buffers[i].stride, info->buffers[i].varying_count, info->buffer_to_stream[i]);
   for (const nir_xfb_output_info *out = info->outputs; out < info->outputs + info->output_count; out++) {
      printf("raw %u %u %u %u %x %u", out->buffer, out->offset, out->location, out->high_16bits,
             out->component_mask, out->component_offset);
#if HOST_VERSION >= 2502
      printf(" %u %u %u", out->data_is_16bit, out->mediump, out->mediump_upconvert_type);
#endif
      printf("\n");
   }
}
