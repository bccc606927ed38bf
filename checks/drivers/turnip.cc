#include "turnip.inc"

void
fill_table(nir_shader *nir, struct pipe_stream_output_info *table)
{
   ir3_stream_output_info info = {};
   tu_gather_xfb_info(nir, &info);

   table->num_outputs = info.num_outputs;
   memcpy(table->stride, info.stride, sizeof(info.stride));
   memcpy(table->output, info.output, sizeof(info.output));

   // Turnip's table says twice which streams are used; print_table.c shows only the outputs' word.
   unsigned streams = 0;
   for (unsigned i = 0; i < info.num_outputs; i++) {
      assert(info.buffer_to_stream[info.output[i].output_buffer] == info.output[i].stream);
      streams |= 1u << info.output[i].stream;
   }
   assert(info.streams_written == streams);
}
