/* What src/capi/adapter.rs offers gather.c. SPDX-License-Identifier: MIT */
#ifndef NIRLAYOUT_ADAPTER_H
#define NIRLAYOUT_ADAPTER_H

#include "nir/nir_xfb_info.h"

/* An output variable that has a capture buffer. */
struct nirlayout_source {
   const struct glsl_type *type, *interface_type;
   const char *name;
   int32_t location;
   uint32_t component, buffer, offset, stride, stream;
   bool has_offset, compact;
};

/* A run of captured components in one store. Its offset is in bytes. */
struct nirlayout_store {
   uint32_t location, component, components, buffer, offset, stream;
   uint8_t upconvert_type;
   bool is_16bit, is_high_half, is_mediump;
};

struct nirlayout_gather;

/* A gather calls its walk once, and the walk hands it each item. */
typedef void nirlayout_walk(nir_shader *shader, struct nirlayout_gather *gather);

void nirlayout_add_source(struct nirlayout_gather *gather, const struct nirlayout_source *source);
void nirlayout_gather_variables(nir_shader *shader, nirlayout_walk *walk, nir_xfb_info **result,
                                void *mem_ctx, nir_xfb_varyings_info **varyings);

void nirlayout_add_store(struct nirlayout_gather *gather, const struct nirlayout_store *store);
void nirlayout_gather_stores(nir_shader *shader, nirlayout_walk *walk, nir_xfb_info **result,
                             const uint32_t words_per_vertex[NIR_MAX_XFB_BUFFERS]);

#endif
