/* The host's declarations that the Rust side mirrors. SPDX-License-Identifier: MIT */
#ifndef NIRLAYOUT_CHECKS_H
#define NIRLAYOUT_CHECKS_H

/* The checks also run at setup, when most of what nir.h includes has not been generated. Mesa 25.0's
 * nir_xfb_info.h includes it, but needs only this much. */
#define NIR_H
#include "glsl_types.h"
#include "nir/nir_defines.h"
typedef struct nir_shader nir_shader;

#include "adapter.h"

#endif
