/* The limits of types and of their blobs. */
#include <pthread.h>

#include "cases.h"
#include "util/blob.h"

#define SIZE_CEILING 0xF0000000u

#define REQUIRE_REFUSED(type)                     \
   do {                                           \
      REQUIRE(!nirlayout_take_error());           \
      REQUIRE((type) == &glsl_type_builtin_error); \
      require_message("", "");                    \
   } while (0)

static const glsl_type *
pair(const glsl_type *first, const glsl_type *second)
{
   const glsl_struct_field fields[] = {member(first, "first"), member(second, "second")};
   return glsl_struct_type(fields, 2, "Pair", false);
}

static const glsl_type *
vec4s(unsigned length)
{
   return glsl_array_type(glsl_vec4_type(), length, 0);
}

static const glsl_type *
decode(const void *bytes, size_t size)
{
   struct blob_reader reader;
   blob_reader_init(&reader, bytes, size);
   return decode_type_from_blob(&reader);
}

static struct blob
encode(const glsl_type *type)
{
   struct blob blob;
   blob_init(&blob);
   encode_type_to_blob(&blob, type);
   return blob;
}

static void
require_round_trip(const glsl_type *type)
{
   struct blob blob = encode(type);
   REQUIRE(!blob.out_of_memory && decode(blob.data, blob.size) == type);
   blob_finish(&blob);
}

CASE(null_element_or_member)
{
   REQUIRE_REFUSED(glsl_array_type(NULL, 1, 0));
   REQUIRE_REFUSED(pair(glsl_float_type(), NULL));
}

CASE(nulls_that_mesa_relies_on)
{
   require_round_trip(NULL);
   const glsl_type *empty = glsl_struct_type(NULL, 0, "Empty", false);
   REQUIRE(glsl_type_is_struct(empty) && glsl_get_length(empty) == 0);
   require_round_trip(empty);
}

CASE(member_index_out_of_range)
{
   const glsl_type *type = pair(glsl_float_type(), glsl_int_type());
   REQUIRE(glsl_get_struct_field(type, 1) == glsl_int_type());
   REQUIRE_REFUSED(glsl_get_struct_field(type, 2));
}

CASE(enum_value_out_of_range)
{
   const glsl_struct_field field = member(glsl_float_type(), "a");
   REQUIRE_REFUSED(glsl_simple_explicit_type(GLSL_TYPE_ERROR + 1, 4, 1, 16, false, 0));
   REQUIRE_REFUSED(glsl_simple_explicit_type(1 << 29, 4, 1, 0, false, 0));
   REQUIRE_REFUSED(glsl_sampler_type(GLSL_SAMPLER_DIM_SUBPASS_MS + 1, false, false, GLSL_TYPE_FLOAT));
   REQUIRE_REFUSED(glsl_image_type(GLSL_SAMPLER_DIM_2D, false, GLSL_TYPE_ERROR + 1));
   REQUIRE_REFUSED(glsl_interface_type(&field, 1, GLSL_INTERFACE_PACKING_STD430 + 1, false, "Block"));
}

CASE(explicit_offset_past_int_max)
{
   const glsl_type *fits = glsl_get_explicit_std430_type(pair(vec4s((1 << 27) - 1), glsl_float_type()), false);
   REQUIRE(glsl_get_struct_field_offset(fits, 1) == INT32_MAX - 15);
   REQUIRE_REFUSED(glsl_get_explicit_std430_type(pair(vec4s(1 << 27), glsl_float_type()), false));
}

CASE(sizes_stop_at_the_ceiling)
{
   REQUIRE(glsl_get_std140_size(vec4s(SIZE_CEILING / 16 - 1), false) == SIZE_CEILING - 16);
   REQUIRE(!nirlayout_take_error());
   REQUIRE(glsl_get_std140_size(vec4s(1 << 28), false) == SIZE_CEILING);
   require_message("", "");
   REQUIRE(glsl_count_attribute_slots(glsl_array_type(vec4s(1 << 16), 1 << 16, 0), false) == SIZE_CEILING);
   require_message("", "");
}

static void *
use_the_deepest_type(void *unused)
{
   const glsl_type *type = glsl_float_type();
   for (unsigned depth = 0; depth < 1024; depth++)
      type = depth % 2 ? glsl_array_type(type, 1, 0) : glsl_struct_type((glsl_struct_field[]){member(type, "a")}, 1, "S", false);
   REQUIRE(glsl_get_std430_size(glsl_get_explicit_std430_type(type, false), false) == 4);
   require_round_trip(type);

   nir_shader *shader = new_shader();
   add_capture(shader, type, "deep");
   nir_shader_gather_xfb_info(shader);
   REQUIRE(shader->xfb_info && shader->xfb_info->output_count == 1);
   ralloc_free(shader);

   REQUIRE_REFUSED(glsl_array_type(type, 1, 0));
   return unused;
}

/* The first question of each kind walks the structs, so this has as many levels of them as can be. */
static void *
measure_the_deepest_types(void *unused)
{
   const glsl_type *structs = glsl_float_type(), *arrays = glsl_float_type();
   for (unsigned depth = 0; depth < 1024; depth++) {
      structs = glsl_struct_type((glsl_struct_field[]){member(structs, "a")}, 1, "S", false);
      arrays = glsl_array_type(arrays, 1, 0);
   }
   unsigned size, alignment;
   glsl_get_natural_size_align_bytes(structs, &size, &alignment);
   REQUIRE(size == 4 && glsl_get_cl_size(structs) == 4);
   REQUIRE(glsl_get_std140_size(structs, false) == 16 && glsl_get_std430_size(structs, false) == 4);
   REQUIRE(glsl_count_vec4_slots(structs, false, true) == 1 && glsl_get_component_slots_aligned(structs, 0) == 1);
   REQUIRE(!glsl_contains_double(structs));
   REQUIRE(glsl_type_wrap_in_arrays(glsl_float_type(), arrays) == arrays);
   return unused;
}

#ifndef __has_feature
#define __has_feature(feature) 0
#endif
/* The address sanitizer puts a guard zone around each local, so its frames are larger than any build's. */
#if __has_feature(address_sanitizer) || defined(__SANITIZE_ADDRESS__)
#define SMALL_STACK (1024 * 1024)
#else
#define SMALL_STACK (224 * 1024)
#endif

static void
run_on_a_small_stack(void *(*job)(void *))
{
   pthread_attr_t small_stack;
   pthread_t thread;
   REQUIRE(pthread_attr_init(&small_stack) == 0 && pthread_attr_setstacksize(&small_stack, SMALL_STACK) == 0);
   REQUIRE(pthread_create(&thread, &small_stack, job, NULL) == 0);
   REQUIRE(pthread_join(thread, NULL) == 0);
}

CASE(nesting_past_1024_on_a_small_stack)
{
   run_on_a_small_stack(use_the_deepest_type);
}

CASE(measuring_1024_levels_on_a_small_stack)
{
   run_on_a_small_stack(measure_the_deepest_types);
}

CASE(doubling_27_deep)
{
   const glsl_type *type = glsl_float_type();
   for (unsigned depth = 0; depth < 27; depth++)
      type = pair(type, type);
   REQUIRE(glsl_get_std430_size(glsl_get_explicit_std430_type(type, false), false) == 4u << 27);
   REQUIRE(!nirlayout_take_error());

   struct blob blob = encode(type);
   require_message("blob", "");
#ifdef NIRLAYOUT_VERSION_MAJOR
   REQUIRE(blob.out_of_memory);
#else
   /* Mesa would make a cache key of each of these. */
   struct blob one = encode(pair(type, glsl_int_type())), other = encode(pair(type, glsl_uint_type()));
   REQUIRE(blob_write_uint32(&one, 1) && blob_write_uint32(&other, 1));
   REQUIRE(one.size == other.size && one.size < 4096 && memcmp(one.data, other.data, one.size) != 0);
   require_message("blob", "");
   REQUIRE_REFUSED(decode(one.data, one.size));
   blob_finish(&one);
   blob_finish(&other);
#endif
   blob_finish(&blob);
}

/* A part of a blob's word, where the C compiler would put it. */
static uint32_t
bitfield(uint32_t value, unsigned first, unsigned width)
{
   return value << (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? 32 - first - width : first);
}

/* Mesa 25.2.6 writes a word of 0 for the error type, wherever it is. */
CASE(the_error_type_leaves_a_blob_usable)
{
   const glsl_type *error = &glsl_type_builtin_error;
   struct blob blob = encode(error);
   require_message("error type", "");
   encode_type_to_blob(&blob, glsl_array_type(error, 2, 0));
   require_message("error type", "");
   const uint32_t expected[] = {0, bitfield(GLSL_TYPE_ARRAY, 0, 5) | bitfield(2, 5, 13), 0, 7};
   REQUIRE(blob_write_uint32(&blob, 7) && !blob.out_of_memory);
   REQUIRE(blob.size == sizeof(expected) && memcmp(blob.data, expected, blob.size) == 0);
   blob_finish(&blob);
}

CASE(blob_cut_short)
{
   struct blob blob = encode(pair(vec4s(100000), pair(glsl_int_type(), glsl_float_type())));
   for (size_t size = 0; size < blob.size; size++)
      REQUIRE_REFUSED(decode(blob.data, size));
   blob_finish(&blob);
}

CASE(blob_claiming_a_million_members)
{
   const uint32_t words[16] = {bitfield(GLSL_TYPE_STRUCT, 0, 5) | bitfield(1000000, 8, 20), 'S'};
   REQUIRE_REFUSED(decode(words, sizeof(words)));
}

CASE(decref_at_zero)
{
   glsl_type_singleton_decref();
   glsl_type_singleton_decref();
   const glsl_type *made_at_zero = vec4s(7);
   glsl_type_singleton_init_or_ref();
   REQUIRE(vec4s(7) == made_at_zero && glsl_get_length(made_at_zero) == 7);
}
