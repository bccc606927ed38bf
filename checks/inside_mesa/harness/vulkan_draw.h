/* One draw with VK_EXT_transform_feedback, from the loading of the driver to its unloading. */
#pragma once

#include "common.h"

enum { DRAWN_POINTS = 3, CAPTURE_BUFFERS = 4, CAPTURE_FLOATS = 512 };

/* What is left in a float that nothing was captured to. */
#define UNWRITTEN (-1.0f)

struct capture {
   float buffers[CAPTURE_BUFFERS][CAPTURE_FLOATS];
};

/* `geometry` may be NULL. */
void draw_and_capture(const struct spirv *vertex, const struct spirv *geometry, struct capture *result);
