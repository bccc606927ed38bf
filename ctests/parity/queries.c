/* Every question in glsl_types.h that takes a type, asked wherever Mesa has an answer. */
#include "parity.h"

static void
predicates(const glsl_type *t)
{
   static const struct {
      const char *name;
      bool (*holds)(const glsl_type *);
   } table[] = {
      NAMED(glsl_type_is_boolean), NAMED(glsl_type_is_sampler), NAMED(glsl_type_is_texture),
      NAMED(glsl_type_is_image), NAMED(glsl_type_is_atomic_uint), NAMED(glsl_type_is_struct),
      NAMED(glsl_type_is_interface), NAMED(glsl_type_is_array), NAMED(glsl_type_is_cmat),
      NAMED(glsl_type_is_void), NAMED(glsl_type_is_subroutine), NAMED(glsl_type_is_error),
      NAMED(glsl_type_is_double), NAMED(glsl_type_is_float), NAMED(glsl_type_is_numeric),
      NAMED(glsl_type_is_integer), NAMED(glsl_type_is_struct_or_ifc), NAMED(glsl_type_is_packed),
      NAMED(glsl_type_is_16bit), NAMED(glsl_type_is_32bit), NAMED(glsl_type_is_64bit),
      NAMED(glsl_type_is_integer_16), NAMED(glsl_type_is_integer_32), NAMED(glsl_type_is_integer_64),
      NAMED(glsl_type_is_integer_32_64), NAMED(glsl_type_is_integer_16_32),
      NAMED(glsl_type_is_integer_16_32_64), NAMED(glsl_type_is_float_16), NAMED(glsl_type_is_float_16_32),
      NAMED(glsl_type_is_float_16_32_64), NAMED(glsl_type_is_bfloat_16), NAMED(glsl_type_is_e4m3fn),
      NAMED(glsl_type_is_e5m2), NAMED(glsl_type_is_int_16_32_64), NAMED(glsl_type_is_uint_16_32_64),
      NAMED(glsl_type_is_int_16_32), NAMED(glsl_type_is_uint_16_32), NAMED(glsl_type_is_unsized_array),
      NAMED(glsl_type_is_array_of_arrays), NAMED(glsl_type_is_bare_sampler), NAMED(glsl_type_is_vector),
      NAMED(glsl_type_is_scalar), NAMED(glsl_type_is_vector_or_scalar), NAMED(glsl_type_is_matrix),
      NAMED(glsl_type_is_array_or_matrix), NAMED(glsl_type_is_dual_slot), NAMED(glsl_type_is_leaf),
      NAMED(glsl_type_contains_32bit), NAMED(glsl_type_contains_64bit), NAMED(glsl_type_contains_image),
      NAMED(glsl_contains_atomic), NAMED(glsl_contains_double), NAMED(glsl_contains_integer),
      NAMED(glsl_contains_opaque), NAMED(glsl_contains_sampler), NAMED(glsl_contains_array),
      NAMED(glsl_contains_subroutine),
   };
   for (unsigned i = 0; i < ARRAY_SIZE(table); i++) {
      if (table[i].holds(t))
         say("%s\n", table[i].name);
   }
}

static void
properties(const glsl_type *t)
{
   ASK(glsl_get_base_type(t));
   ASK(glsl_get_length(t));
   ASK(glsl_get_vector_elements(t));
   ASK(glsl_get_matrix_columns(t));
   ASK(glsl_get_components(t));
   ASK(glsl_array_size(t));
   ASK(glsl_get_aoa_size(t));
   ASK(glsl_get_explicit_stride(t));
   ASK(glsl_get_explicit_alignment(t));
   ASK(glsl_get_ifc_packing(t));
   ASK(glsl_get_internal_ifc_packing(t, false));
   ASK(glsl_get_internal_ifc_packing(t, true));
   ASK(nir_get_nir_type_for_glsl_type(t));
   if (t->base_type <= GLSL_TYPE_IMAGE || glsl_type_is_subroutine(t))
      ASK(glsl_get_bit_size(t));
   if ((glsl_type_is_matrix(t) && t->explicit_stride) || glsl_type_is_interface(t))
      ASK(glsl_matrix_type_is_row_major(t));
   if (glsl_type_is_struct(t))
      ASK(glsl_struct_type_is_packed(t));
   if (glsl_type_is_cmat(t)) {
      ASK_TYPE(glsl_get_cmat_element(t));
      ASK(glsl_get_cmat_description(t) == &t->cmat_desc);
   }
}

static void
handle_properties(const glsl_type *t)
{
   ASK(glsl_get_sampler_dim(t));
   ASK(glsl_get_sampler_result_type(t));
   ASK(glsl_sampler_type_is_array(t));
   ASK(glsl_get_sampler_coordinate_components(t));
   if (glsl_type_is_sampler(t))
      ASK(glsl_sampler_type_is_shadow(t));
   if (glsl_type_is_sampler(t) && !glsl_type_is_bare_sampler(t))
      ASK_TYPE(glsl_sampler_type_to_texture(t));
   if (glsl_type_is_texture(t)) {
      ASK_TYPE(glsl_texture_type_to_sampler(t, false));
      ASK_TYPE(glsl_texture_type_to_sampler(t, true));
   }
}

static void
members(const glsl_type *t)
{
   ASK(glsl_get_field_index(t, "absent"));
   ASK_TYPE(glsl_get_field_type(t, "absent"));
   for (unsigned i = 0; glsl_type_is_struct_or_ifc(t) && i < t->length; i++) {
      const char *name = glsl_get_struct_elem_name(t, i);
      say("member %u is %s\n", i, name);
      ASK_TYPE(glsl_get_struct_field(t, i));
      ASK(glsl_get_struct_field_data(t, i) - t->fields.structure);
      ASK(glsl_get_struct_field_offset(t, i));
      ASK(glsl_get_field_index(t, name));
      ASK_TYPE(glsl_get_field_type(t, name));
   }
   for (unsigned length = 0; length <= glsl_without_array(t)->length; length++)
      ASK(glsl_get_struct_location_offset(t, length));
}

static void
counts(const glsl_type *t)
{
   ASK(glsl_atomic_size(t));
   ASK(glsl_type_get_sampler_count(t));
   ASK(glsl_type_get_texture_count(t));
   ASK(glsl_type_get_image_count(t));
   ASK(glsl_type_uniform_locations(t));
   ASK(glsl_get_component_slots(t));
   for (unsigned offset = 0; offset <= 5; offset++)
      ASK(glsl_get_component_slots_aligned(t, offset));
   if (lacks(t, HAS_NO_NUMBER | HAS_NEW_FLOAT))
      ASK(glsl_varying_count(t));
   if (lacks(t, HAS_NO_VALUE | HAS_CMAT | HAS_NEW_FLOAT)) {
      ASK(glsl_count_dword_slots(t, false));
      ASK(glsl_count_dword_slots(t, true));
   }
   if (lacks(t, HAS_NO_VALUE | HAS_CMAT | HAS_ATOMIC)) {
      ASK(glsl_count_vec4_slots(t, false, false));
      ASK(glsl_count_vec4_slots(t, false, true));
      ASK(glsl_count_vec4_slots(t, true, false));
      ASK(glsl_count_vec4_slots(t, true, true));
      ASK(glsl_count_attribute_slots(t, false));
      ASK(glsl_count_attribute_slots(t, true));
   }
}

static void
explicit_sizes(const glsl_type *t)
{
   if (has_explicit_size(t, false))
      ASK(glsl_get_explicit_size(t, false));
   if (has_explicit_size(t, true))
      ASK(glsl_get_explicit_size(t, true));
}

/* A laid-out type, and what drivers go on to ask of one. */
static void
say_laid_out(const char *label, const glsl_type *laid_out)
{
   say_type(label, laid_out);
   explicit_sizes(laid_out);
   ASK_TYPE(glsl_get_bare_type(laid_out));
}
#define ASK_LAID_OUT(call) say_laid_out(#call, call)

static void
block_layouts(const glsl_type *t, bool row_major)
{
   say("with row_major %u\n", row_major);
   if (has_block_alignment(t, STD140))
      ASK(glsl_get_std140_base_alignment(t, row_major));
   if (has_block_alignment(t, STD430))
      ASK(glsl_get_std430_base_alignment(t, row_major));
   if (has_block_size(t, STD140, row_major))
      ASK(glsl_get_std140_size(t, row_major));
   if (has_block_size(t, STD430, row_major))
      ASK(glsl_get_std430_size(t, row_major));
   if (has_std430_stride(t, row_major))
      ASK(glsl_get_std430_array_stride(t, row_major));

   bool has_std140 = has_block_type(t, STD140, row_major), has_std430 = has_block_type(t, STD430, row_major);
   if (has_std140)
      ASK_LAID_OUT(glsl_get_explicit_std140_type(t, row_major));
   if (has_std430)
      ASK_LAID_OUT(glsl_get_explicit_std430_type(t, row_major));
   if (has_std140 && has_std430 && row_major == t->interface_row_major) {
      ASK_TYPE(glsl_get_explicit_interface_type(t, false));
      ASK_TYPE(glsl_get_explicit_interface_type(t, true));
   }
}

/* A rule of a driver's own, which the library cannot have worked out in advance. */
static void
driver_size_align(const glsl_type *t, unsigned *size, unsigned *align)
{
   if (glsl_type_is_array(t) || glsl_type_is_struct_or_ifc(t)) {
      glsl_size_align_handle_array_and_structs(t, driver_size_align, size, align);
      return;
   }
   unsigned bytes = glsl_type_is_boolean(t) ? 4 : glsl_get_bit_size(t) / 8;
   *size = bytes * t->vector_elements * MAX2(t->matrix_columns, 1);
   *align = t->vector_elements > 1 ? 2 * bytes : bytes;
}

static void
callback_layouts(const glsl_type *t)
{
   /* Mesa aligns to zero after an empty struct, which wipes out the size so far. */
   const unsigned unsized = HAS_NO_BYTES | HAS_CMAT | (t->length ? HAS_EMPTY_RECORD : 0);
   const struct {
      const char *name;
      glsl_type_size_align_func measure;
      unsigned not_for;
      bool keeps_scalars_tight;
   } rules[] = {
      {"natural", glsl_get_natural_size_align_bytes, unsized, true},
      {"word", glsl_get_word_size_align_bytes, unsized, false},
      {"vec4", glsl_get_vec4_size_align_bytes, unsized | HAS_HANDLE, false},
      {"cl", glsl_get_cl_type_size_align, 0, true},
      {"driver", driver_size_align, unsized, true},
   };
   bool can_lay_out =
      glsl_type_is_cmat(t) || lacks(t, HAS_NO_BYTES | HAS_CMAT | HAS_ROW_MAJOR_MEMBER | HAS_UNSIZED_COMPOSITE);

   for (unsigned i = 0; i < ARRAY_SIZE(rules); i++) {
      unsigned size, align;
      if (lacks(t, rules[i].not_for)) {
         rules[i].measure(t, &size, &align);
         say("%s size %u alignment %u\n", rules[i].name, size, align);
      }
      if (can_lay_out && rules[i].keeps_scalars_tight) {
         ASK_LAID_OUT(glsl_get_explicit_type_for_size_align(t, rules[i].measure, &size, &align));
         say("laid out by %s: size %u alignment %u\n", rules[i].name, size, align);
      }
   }
   ASK(glsl_get_cl_size(t));
   ASK(glsl_get_cl_alignment(t));
}

static void
derived_types(const glsl_type *t)
{
   const glsl_type *inner = glsl_without_array(t);
   say_type("glsl_without_array(t)", inner);
   ASK_TYPE(glsl_without_array_or_matrix(t));
   ASK_TYPE(glsl_get_bare_type(t));
   ASK_TYPE(glsl_get_scalar_type(t));
   ASK_TYPE(glsl_get_base_glsl_type(t));
   ASK_TYPE(glsl_get_row_type(t));
   ASK_TYPE(glsl_get_column_type(t));
   ASK_TYPE(glsl_type_to_16bit(t));
   ASK_TYPE(glsl_get_mul_type(t, t));
   ASK_TYPE(glsl_type_wrap_in_arrays(glsl_ivec2_type(), t));
   if (!glsl_type_is_struct_or_ifc(t))
      ASK_TYPE(glsl_get_array_element(t));
   if (lacks(t, HAS_NO_VALUE))
      ASK_TYPE(glsl_type_wrap_in_arrays(t, glsl_array_type(glsl_array_type(glsl_int_type(), 2, 8), 0, 0)));
   if (lacks(t, HAS_NO_BYTES | HAS_ROW_MAJOR_MEMBER))
      ASK_TYPE(glsl_type_replace_vec3_with_vec4(t));

   if (t->base_type == GLSL_TYPE_FLOAT && (t->explicit_stride || !t->interface_row_major))
      ASK_TYPE(glsl_float16_type(t));
   if (t->base_type == GLSL_TYPE_INT)
      ASK_TYPE(glsl_int16_type(t));
   if (t->base_type == GLSL_TYPE_UINT)
      ASK_TYPE(glsl_uint16_type(t));
   if (glsl_type_is_matrix(t)) {
      ASK_TYPE(glsl_transposed_type(t));
      ASK_TYPE(glsl_explicit_matrix_type(t, 32, false));
      ASK_TYPE(glsl_explicit_matrix_type(t, 32, true));
      ASK_TYPE(glsl_get_mul_type(t, glsl_transposed_type(t)));
      ASK_TYPE(glsl_get_mul_type(t, glsl_get_row_type(t)));
      ASK_TYPE(glsl_get_mul_type(glsl_get_column_type(t), t));
   }
   if (inner->base_type > GLSL_TYPE_BOOL)
      return;
   if (lacks(t, HAS_NEW_FLOAT))
      ASK_TYPE(glsl_channel_type(t));
   for (unsigned components = 1; !glsl_type_is_matrix(inner) && components <= 16; components++) {
      if (nir_num_components_valid(components))
         ASK_TYPE(glsl_replace_vector_type(t, components));
   }
}

void
say_round_trip(const glsl_type *t)
{
   struct blob blob;
   blob_init(&blob);
   /* Start off a word boundary, so that the padding is compared too. */
   blob_write_string(&blob, "t");
   encode_type_to_blob(&blob, t);

   say("blob of %zu bytes, out_of_memory %u\n", blob.size, blob.out_of_memory);
   for (size_t line = 0; line < blob.size; line += 48) {
      char hex[2 * 48 + 1] = "";
      for (size_t i = 0; i < 48 && line + i < blob.size; i++) {
         hex[2 * i] = "0123456789abcdef"[blob.data[line + i] >> 4];
         hex[2 * i + 1] = "0123456789abcdef"[blob.data[line + i] & 15];
      }
      say("blob %s\n", hex);
   }

   /* Mesa writes 8-bit floats that it cannot read back. */
   if (!t || lacks(t, HAS_FLOAT8)) {
      struct blob_reader reader;
      blob_reader_init(&reader, blob.data, blob.size);
      blob_read_string(&reader);
      ASK_TYPE(decode_type_from_blob(&reader));
      ASK(reader.end - reader.current);
      ASK(reader.overrun);
   }
   blob_finish(&blob);
}

void
ask_everything(const glsl_type *t)
{
   say_type("t", t);
   predicates(t);
   properties(t);
   if (glsl_type_is_sampler(t) || glsl_type_is_texture(t) || glsl_type_is_image(t))
      handle_properties(t);
   members(t);
   counts(t);
   explicit_sizes(t);
   block_layouts(t, false);
   block_layouts(t, true);
   callback_layouts(t);
   derived_types(t);
   if (!glsl_type_is_error(t))
      say_round_trip(t);
}
