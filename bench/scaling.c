/* Types that take Mesa exponential or quadratic time. */
#include "bench.h"

#define DOUBLINGS 27
#define MAX_NAMES 100000

static const glsl_type *
doubling_struct(unsigned innermost_precision)
{
   const glsl_type *type = glsl_vec_type(3);
   for (unsigned level = 0; level < DOUBLINGS; level++) {
      glsl_struct_field fields[] = {plain_field(type, "left"), plain_field(type, "right")};
      fields[0].precision = level == 0 ? innermost_precision : GLSL_PRECISION_NONE;
      type = glsl_struct_type(fields, ARRAY_SIZE(fields), "Twice", false);
   }
   return type;
}

/* Builds the struct, asks everything that Mesa answers by a walk, and derives every type. */
static void
doubling(void)
{
   static bool (*const predicates[])(const glsl_type *) = {
      glsl_type_contains_32bit, glsl_type_contains_64bit, glsl_type_contains_image, glsl_contains_atomic,
      glsl_contains_double, glsl_contains_integer, glsl_contains_opaque, glsl_contains_sampler,
      glsl_contains_array, glsl_contains_subroutine,
   };
   static unsigned (*const counts[])(const glsl_type *) = {
      glsl_type_get_sampler_count, glsl_type_get_texture_count, glsl_type_get_image_count, glsl_atomic_size,
      glsl_get_component_slots, glsl_varying_count, glsl_type_uniform_locations, glsl_get_cl_size,
      glsl_get_cl_alignment,
   };
   static unsigned (*const counts_with_flag[])(const glsl_type *, bool) = {
      glsl_get_std140_base_alignment, glsl_get_std140_size, glsl_get_std430_base_alignment,
      glsl_get_std430_size, glsl_get_std430_array_stride, glsl_count_dword_slots, glsl_count_attribute_slots,
   };
   static const glsl_type_size_align_func rules[] = {
      glsl_get_natural_size_align_bytes, glsl_get_word_size_align_bytes, glsl_get_vec4_size_align_bytes,
      glsl_get_cl_type_size_align,
   };

   const glsl_type *type = doubling_struct(GLSL_PRECISION_NONE);
   for (unsigned i = 0; i < ARRAY_SIZE(predicates); i++)
      KEEP(predicates[i](type));
   for (unsigned i = 0; i < ARRAY_SIZE(counts); i++)
      KEEP(counts[i](type));
   for (unsigned flag = 0; flag < 2; flag++) {
      for (unsigned i = 0; i < ARRAY_SIZE(counts_with_flag); i++)
         KEEP(counts_with_flag[i](type, flag));
      KEEP(glsl_count_vec4_slots(type, flag, false));
      KEEP(glsl_get_component_slots_aligned(type, flag));
      KEEP(glsl_get_explicit_size(glsl_get_explicit_std140_type(type, flag), flag));
      KEEP(glsl_get_explicit_size(glsl_get_explicit_std430_type(type, flag), flag));
   }
   for (unsigned i = 0; i < ARRAY_SIZE(rules); i++) {
      unsigned size, align;
      rules[i](type, &size, &align);
      KEEP(glsl_get_explicit_type_for_size_align(type, rules[i], &size, &align));
   }
   KEEP(glsl_get_struct_location_offset(type, 2));
   KEEP(glsl_get_bare_type(type));
   KEEP(glsl_type_replace_vec3_with_vec4(type));
   KEEP(glsl_type_compare_no_precision(type, doubling_struct(GLSL_PRECISION_MEDIUM)));
}

static char names[MAX_NAMES][16];

static void
prepare_names(void)
{
   for (unsigned i = 0; i < MAX_NAMES; i++)
      snprintf(names[i], sizeof(names[i]), "Struct%06u", i);
}

static void
intern_names(unsigned count)
{
   glsl_struct_field fields[] = {plain_field(glsl_vec4_type(), "position"), plain_field(glsl_int_type(), "id")};
   for (unsigned i = 0; i < count; i++)
      KEEP(glsl_struct_type(fields, ARRAY_SIZE(fields), names[i], false));
}

static void
few_names(void)
{
   intern_names(MAX_NAMES / 10);
}

static void
many_names(void)
{
   intern_names(MAX_NAMES);
}

const struct workload scaling_workloads[] = {
   {"doubling", COLD, NULL, doubling, 1},
   {"names-10000", COLD, prepare_names, few_names, 1},
   {"names-100000", COLD, prepare_names, many_names, 1},
   {0},
};
