/* The calls that are not compared, because Mesa has no answer to them and yet no assertion stops them.
 * docs/differences.md says what the library does. calls.py gives each macro its function's arguments.
 * SPDX-License-Identifier: MIT */
#pragma once

#include "harness.h"

static inline bool
is_record(const glsl_type *type)
{
   return type->base_type == GLSL_TYPE_STRUCT || type->base_type == GLSL_TYPE_INTERFACE;
}

/* Mesa aligns whatever follows such a type to 0, which makes its offset 0. */
static inline bool
is_empty_record(const glsl_type *type)
{
   return is_record(type) && type->length == 0;
}

/* Mesa's size for it wraps. */
static inline bool
is_runtime_array(const glsl_type *type)
{
   return type->base_type == GLSL_TYPE_ARRAY && type->length == 0;
}

/* Mesa finds another matrix for too few rows or too many, and gives a layout to shapes that it lacks. */
static inline bool
is_no_shape(unsigned base_type, unsigned rows, unsigned columns, bool has_layout)
{
   const glsl_type *bare = NULL;
   if (columns != 1 && (rows == 0 || rows > 4))
      return true;
   if (!has_layout || base_type == GLSL_TYPE_VOID || STOPS(bare = glsl_simple_type(base_type, rows, columns)))
      return false;
   return bare->base_type != base_type || bare->vector_elements != rows;
}

#define UNDEFINED_glsl_simple_explicit_type(base_type, rows, columns, stride, row_major, alignment) \
   is_no_shape(base_type, rows, columns, stride || alignment)
/* A bare sampler of a dimension that is no enumerator. */
#define UNDEFINED_glsl_sampler_type(dim, shadow, array, sampled) \
   (sampled == GLSL_TYPE_VOID && dim == every_glsl_sampler_dim.count)
/* Mesa takes the members of a struct for an element, and an array's element for members. */
#define UNDEFINED_glsl_get_array_element(type) is_record(type)
#define UNDEFINED_glsl_record_compare(a, b, ...) (!is_record(a) || !is_record(b))
#define UNDEFINED_glsl_get_natural_size_align_bytes(type, ...) holds(type, is_empty_record)
#define UNDEFINED_glsl_get_word_size_align_bytes(type, ...) holds(type, is_empty_record)
#define UNDEFINED_glsl_get_vec4_size_align_bytes(type, ...) holds(type, is_empty_record)
#define UNDEFINED_glsl_get_explicit_type_for_size_align(type, ...) holds(type, is_runtime_array)
