/* A shader with one capture at fault, and what a gather must leave of it. */
#pragma once

#include "cases.h"

static nir_shader *shader;

/* A new shader that has an earlier info and one capture, which a refusal must name. */
static inline nir_variable *
start_with(const glsl_type *type)
{
   shader = new_shader();
   add_earlier_info(shader);
   return add_capture(shader, type, "culprit");
}

static inline const glsl_type *
floats(unsigned length)
{
   return glsl_array_type(glsl_float_type(), length, 0);
}

static inline void
require_outputs(unsigned count)
{
   REQUIRE(!nirlayout_take_error());
   REQUIRE(earlier_info_freed && shader->xfb_info && shader->xfb_info->output_count == count);
   ralloc_free(shader);
}

static inline void
require_cleared(const char *name, const char *value)
{
   REQUIRE(earlier_info_freed && !shader->xfb_info);
   require_message(name, value);
   ralloc_free(shader);
}

static inline void
require_left_alone(void (*gather)(nir_shader *))
{
   const nir_xfb_info *earlier = shader->xfb_info;
   gather(shader);
   REQUIRE(!earlier_info_freed && shader->xfb_info == earlier);
   ralloc_free(shader);
}
