/* What the questions about the gathers share. SPDX-License-Identifier: MIT */
#pragma once

#include "harness.h"
#include "nir.h"
#include "nir_xfb_info.h"

#define GATHER_CASES (getenv("NIRLAYOUT_CASES") ? (unsigned)atoi(getenv("NIRLAYOUT_CASES")) : 6000)

/* A case may break a rule that only an assertion enforces, and both builds of Mesa then have an answer.
 * Where a build without assertions would write out of bounds, only the other is asked. */
#ifdef NDEBUG
#define RARELY_OUT_OF_BOUNDS false
#else
#define RARELY_OUT_OF_BOUNDS ONE_IN(100)
#endif

/* A geometry shader with an entry point. It may have an `xfb_info` from an earlier gather. */
nir_shader *new_shader(void);
/* Each field that the tree's output has, from calls.py. Its padding may hold anything. */
void note_output(const nir_xfb_output_info *output);
/* All that a caller can see of a gather. */
void note_gather(nir_shader *shader);
void note_printed(nir_xfb_info *info);
