/* Stands in for the drivers' own headers: only the members that the functions under test touch.
 * Nothing here belongs to NIR or to Mesa's utilities, which have to come from the library. */
#ifndef DRIVER_STUBS_H
#define DRIVER_STUBS_H

#include "nir.h"

#define PIPE_MAX_SO_BUFFERS 4
#define PIPE_MAX_SO_OUTPUTS 128
#define IR3_MAX_SO_BUFFERS PIPE_MAX_SO_BUFFERS
#define IR3_MAX_SO_OUTPUTS PIPE_MAX_SO_OUTPUTS

/* Offsets and strides are in dwords. */
struct pipe_stream_output {
   uint16_t output_buffer, stream, dst_offset, register_index, start_component, num_components;
};

struct pipe_stream_output_info {
   struct pipe_stream_output output[PIPE_MAX_SO_OUTPUTS];
   unsigned num_outputs, stride[PIPE_MAX_SO_BUFFERS];
};

struct ir3_stream_output_info {
   struct pipe_stream_output output[IR3_MAX_SO_OUTPUTS];
   unsigned num_outputs, stride[IR3_MAX_SO_BUFFERS], buffer_to_stream[IR3_MAX_SO_BUFFERS], streams_written;
};

struct lvp_pipeline_nir {
   nir_shader *nir;
};

struct lvp_shader {
   struct lvp_pipeline_nir *pipeline_nir;
   struct pipe_stream_output_info stream_output;
};

struct radv_shader_info {
   struct radv_streamout_info {
      unsigned enabled_stream_buffers_mask, strides[4];
   } so;
};

struct clc_dxil_object {
   struct clc_kernel_info {
      unsigned num_args;
   } *kernel;
};

struct nak_compiler;
uint16_t nak_varying_attr_addr(const struct nak_compiler *nak, gl_varying_slot slot);

struct nak_xfb_info {
   uint8_t attr_index[4][128], attr_count[4], stream[4];
   unsigned stride[4];
};

/* Has a driver fill its stream-out table. Each driver that is run defines this for print_table.c. */
#ifdef __cplusplus
extern "C"
#endif
void fill_table(nir_shader *nir, struct pipe_stream_output_info *table);

#endif
