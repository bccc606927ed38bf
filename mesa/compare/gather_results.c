/* The results of the gathers, and how they are printed. SPDX-License-Identifier: MIT */
#include <stdlib.h>

#include "gather.h"
#include "nir_builder.h"

static bool is_earlier_info_freed;

static void
note_freed(UNUSED void *info)
{
   is_earlier_info_freed = true;
}

static nir_xfb_info *
random_info(void *owner, unsigned outputs)
{
   nir_xfb_info *info = rzalloc_size(owner, nir_xfb_info_size(outputs));
   info->buffers_written = below(16);
   info->streams_written = below(16);
   for (unsigned i = 0; i < NIR_MAX_XFB_BUFFERS; i++) {
      info->buffers[i].stride = below(65536);
      info->buffers[i].varying_count = below(9);
      info->buffer_to_stream[i] = below(4);
   }
   info->output_count = outputs;
   return info;
}

nir_shader *
new_shader(void)
{
   static const nir_shader_compiler_options options;
   nir_shader *shader = nir_builder_init_simple_shader(MESA_SHADER_GEOMETRY, &options, NULL).shader;
   is_earlier_info_freed = false;
   if (ONE_IN(3)) {
      shader->xfb_info = random_info(shader, 0);
      ralloc_set_destructor(shader->xfb_info, note_freed);
   }
   return shader;
}

void
note_printed(nir_xfb_info *info)
{
   char *text;
   size_t size;
   FILE *file = open_memstream(&text, &size);
   nir_print_xfb_info(info, file);
   fclose(file);
   note_text(text);
   free(text);
}

void
note_gather(nir_shader *shader)
{
   nir_xfb_info *info = shader->xfb_info;
   note_number(is_earlier_info_freed);
   if (!info)
      return;
   note_number(ralloc_parent(info) == shader);
   note_bytes(info, sizeof(*info));
   for (unsigned i = 0; i < info->output_count; i++)
      note_output(&info->outputs[i]);
}

/* Each byte of an output is set alone, whatever field it belongs to. */
QUESTIONS(nir_print_xfb_info)
{
   for (unsigned i = 0; i < 40 * sizeof(nir_xfb_output_info); i++) {
      seed(i);
      nir_xfb_info *info = random_info(NULL, below(4));
      for (unsigned j = 0; j < info->output_count; j++) {
         info->outputs[j].offset = below(65536);
         info->outputs[j].component_mask = below(16);
         ((uint8_t *)&info->outputs[j])[below(sizeof(info->outputs[j]))] = 1;
      }
      CALL(note_printed(info));
      ralloc_free(info);
   }
}
