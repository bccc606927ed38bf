/* The functions of glsl_types.h. */
#include "calls.h"

static enum glsl_base_type
random_base(void)
{
   return ONE_OF(enum glsl_base_type, GLSL_TYPE_FLOAT, GLSL_TYPE_FLOAT, GLSL_TYPE_FLOAT, GLSL_TYPE_INT,
                 GLSL_TYPE_UINT, GLSL_TYPE_DOUBLE);
}

static const glsl_type *
random_matrix(void)
{
   const unsigned rows = 2 + below(3);
   return glsl_matrix_type(GLSL_TYPE_FLOAT, rows, 2 + below(3));
}

static const glsl_type *
random_number(void)
{
   const enum glsl_base_type base = random_base();
   return below(5) ? glsl_vector_type(base, 1 + below(4)) : random_matrix();
}

static const glsl_type *
in_array(const glsl_type *element)
{
   return glsl_array_type(element, 2 + below(7), 0);
}

/* Most members are numbers, and the others are arrays and small structs. */
static glsl_struct_field *
random_fields(unsigned count, bool may_nest)
{
   glsl_struct_field *fields = ralloc_array(context, glsl_struct_field, count);
   for (unsigned i = 0; i < count; i++) {
      const unsigned kind = below(8);
      const glsl_type *type = random_number();
      if (kind == 0 && may_nest)
         type = glsl_struct_type(random_fields(3, false), 3, "Light", false);
      const char *stem = ONE_OF(const char *, "position", "uv", "colour", "model_view_projection", "flags");
      fields[i] = plain_field(kind == 1 ? in_array(type) : type, ralloc_asprintf(context, "%s%u", stem, i));
   }
   return fields;
}

static void
describe_struct(struct arguments *a)
{
   a->fields = random_fields(size, true);
   a->text = ralloc_asprintf(context, "Struct%u", below(1 << 24));
}

static const glsl_type *
make_struct(const struct arguments *a)
{
   return glsl_struct_type(a->fields, size, a->text, false);
}

static const glsl_type *
make_block(const struct arguments *a)
{
   return glsl_interface_type(a->fields, size, GLSL_INTERFACE_PACKING_STD140, false, a->text);
}

INPUT(nothing, FIXED) { (void)a; }
INPUT(bases, FIXED) { a->base = random_base(), a->number = 1 + below(4); }
INPUT(integers, FIXED) { a->base = ONE_OF(enum glsl_base_type, GLSL_TYPE_INT, GLSL_TYPE_UINT, GLSL_TYPE_INT16); }
INPUT(bit_sizes, FIXED) { a->number = 16 << below(3); }
INPUT(shapes, FIXED) { a->number = 2 + below(3), a->index = 2 + below(3); }
INPUT(numbers, FIXED) { a->type = random_number(), a->number = 1 + below(4); }
INPUT(floats, FIXED) { a->type = glsl_vec_type(1 + below(4)); }
INPUT(ints, FIXED) { a->type = glsl_ivec_type(1 + below(4)); }
INPUT(uints, FIXED) { a->type = glsl_uvec_type(1 + below(4)); }
INPUT(matrices, FIXED) { a->type = random_matrix(), a->other = glsl_vec_type(a->type->matrix_columns); }
INPUT(strided_matrices, FIXED) { a->type = glsl_explicit_matrix_type(random_matrix(), 16, below(2)); }
INPUT(names, FIXED) { a->text = ralloc_asprintf(context, "shade%u", below(1000)); }

INPUT(samplers, FIXED)
{
   a->index = ONE_OF(unsigned, GLSL_SAMPLER_DIM_1D, GLSL_SAMPLER_DIM_2D, GLSL_SAMPLER_DIM_2D, GLSL_SAMPLER_DIM_CUBE);
   a->number = below(2);
   a->base = ONE_OF(enum glsl_base_type, GLSL_TYPE_FLOAT, GLSL_TYPE_FLOAT, GLSL_TYPE_INT, GLSL_TYPE_UINT);
   a->type = glsl_sampler_type(a->index, false, a->number, a->base);
   a->other = glsl_sampler_type_to_texture(a->type);
}

INPUT(cooperative_matrices, FIXED)
{
   struct glsl_cmat_description *description = a->block = rzalloc(context, struct glsl_cmat_description);
   description->element_type = GLSL_TYPE_FLOAT16;
   description->scope = SCOPE_SUBGROUP;
   description->rows = 8 << below(3);
   description->cols = 8 << below(3);
   description->use = GLSL_CMAT_USE_A;
   a->type = glsl_cmat_type(description);
}

INPUT(structs, SIZED)
{
   describe_struct(a);
   a->type = make_struct(a);
   a->index = below(size);
   /* A copy, since a caller seldom has the type's own pointer. */
   a->block = ralloc_strdup(context, a->fields[a->index].name);
}

/* Numbers at size 1, and else structs of that many members. A quarter of them are in arrays. */
INPUT(types, SIZED)
{
   describe_struct(a);
   a->type = size == 1 ? random_number() : make_struct(a);
   if (below(4) == 0)
      a->type = in_array(a->type);
   a->other = in_array(in_array(glsl_float_type()));
   a->number = 1 + below(1000);
}

/* The struct's members are also those of another struct. */
INPUT(twins, SIZED)
{
   prepare_structs(a);
   a->text = ralloc_asprintf(context, "%sTwin", a->text);
   a->other = make_struct(a);
}

/* The two structs differ in the precision of one member. */
INPUT(near_twins, SIZED)
{
   prepare_structs(a);
   a->fields[a->index].precision = GLSL_PRECISION_MEDIUM;
   a->other = make_struct(a);
}

INPUT(arrays, SIZED) { prepare_types(a), a->type = in_array(a->type); }
INPUT(blocks, SIZED) { describe_struct(a), a->type = make_block(a); }
INPUT(laid_out, SIZED) { prepare_types(a), a->type = glsl_get_explicit_std430_type(a->type, false); }
INPUT(new_structs, SIZED | SPENT) { describe_struct(a); }
INPUT(unasked, SIZED | SPENT) { prepare_types(a); }
INPUT(to_store, SIZED | SPENT) { prepare_types(a), blob_init(&a->blob), blob_write_uint32(&a->blob, 0); }

INPUT(stored, SIZED | SPENT)
{
   prepare_types(a);
   blob_init(&a->blob);
   encode_type_to_blob(&a->blob, a->type);
   blob_reader_init(&a->reader, a->blob.data, a->blob.size);
}

/* Each takes a reference for the call to drop, or has the one that the call takes dropped with the context. */
static void
drop_reference(void *block)
{
   (void)block;
   glsl_type_singleton_decref();
}
INPUT(references, SPENT) { (void)a, glsl_type_singleton_init_or_ref(); }
INPUT(owed_references, SPENT) { ralloc_set_destructor(a->block = ralloc_context(context), drop_reference); }

TIME(glsl_type_singleton_init_or_ref, owed_references, )
TIME(glsl_type_singleton_decref, references, )

/* Built-in types. */
#define GETTER(name) TIME(glsl_##name##_type, nothing, )
GETTER(void) GETTER(bool) GETTER(int) GETTER(uint) GETTER(float) GETTER(double) GETTER(float16_t) GETTER(bfloat16_t)
GETTER(e4m3fn_t) GETTER(e5m2_t) GETTER(int8_t) GETTER(uint8_t) GETTER(int16_t) GETTER(uint16_t) GETTER(int64_t)
GETTER(uint64_t) GETTER(atomic_uint) GETTER(vec2) GETTER(vec4) GETTER(dvec2) GETTER(dvec4) GETTER(ivec2) GETTER(ivec4)
GETTER(uvec2) GETTER(uvec4) GETTER(bvec2) GETTER(bvec4) GETTER(bare_sampler) GETTER(bare_shadow_sampler)
#define VECTOR(name) TIME(glsl_##name##_type, bases, a->number)
VECTOR(vec) VECTOR(bvec) VECTOR(ivec) VECTOR(uvec) VECTOR(dvec) VECTOR(f16vec) VECTOR(bf16vec) VECTOR(e4m3fnvec)
VECTOR(e5m2vec) VECTOR(i8vec) VECTOR(u8vec) VECTOR(i16vec) VECTOR(u16vec) VECTOR(i64vec) VECTOR(u64vec)
TIME(glsl_floatN_t_type, bit_sizes, a->number)
TIME(glsl_intN_t_type, bit_sizes, a->number)
TIME(glsl_uintN_t_type, bit_sizes, a->number)
TIME(glsl_bfloatN_t_type, nothing, 16)
TIME(glsl_scalar_type, bases, a->base)
TIME(glsl_vector_type, bases, a->base, a->number)
TIME(glsl_simple_type, bases, a->base, a->number, 1)
TIME(glsl_simple_explicit_type, bases, a->base, a->number, 1, 0, false, 0)
TIME(glsl_matrix_type, shapes, GLSL_TYPE_FLOAT, a->number, a->index)
TIME(glsl_sampler_type, samplers, a->index, false, a->number, a->base)
TIME(glsl_texture_type, samplers, a->index, a->number, a->base)
TIME(glsl_image_type, samplers, a->index, a->number, a->base)

/* Finding and making types. */
TIME(glsl_simple_explicit_type, shapes, GLSL_TYPE_FLOAT, a->number, a->index, 16, false, 0)
TIME(glsl_explicit_matrix_type, matrices, a->type, 16, true)
TIME(glsl_cmat_type, cooperative_matrices, a->block)
TIME(glsl_subroutine_type, names, a->text)
TIME(glsl_array_type, types, a->type, a->number, 0)
TIME(glsl_array_type, unasked, a->type, a->number, 0)
TIME(glsl_struct_type, structs, a->fields, size, a->text, false)
TIME(glsl_struct_type, twins, a->fields, size, a->text, false)
TIME(glsl_struct_type, new_structs, a->fields, size, a->text, false)
TIME(glsl_struct_type_with_explicit_alignment, structs, a->fields, size, a->text, false, 16)
TIME(glsl_interface_type, blocks, a->fields, size, GLSL_INTERFACE_PACKING_STD140, false, a->text)
TIME(glsl_interface_type, new_structs, a->fields, size, GLSL_INTERFACE_PACKING_STD140, false, a->text)
TIME(encode_type_to_blob, to_store, &a->blob, a->type)
TIME(decode_type_from_blob, stored, &a->reader)

/* Base types. */
#define OF_BASE(name) TIME(glsl_base_type_##name, bases, a->base)
OF_BASE(bit_size) OF_BASE(get_bit_size) OF_BASE(is_16bit) OF_BASE(is_64bit) OF_BASE(is_integer) OF_BASE(is_float)
TIME(glsl_signed_base_type_of, integers, a->base)
TIME(glsl_unsigned_base_type_of, integers, a->base)
TIME(glsl_apply_signedness_to_base_type, integers, a->base, true)

/* Questions that any type answers. */
#define IS(name) TIME(glsl_type_is_##name, types, a->type)
IS(scalar) IS(vector) IS(vector_or_scalar) IS(matrix) IS(array_or_matrix) IS(dual_slot) IS(leaf) IS(bare_sampler)
IS(unsized_array) IS(array_of_arrays) IS(packed) IS(boolean) IS(sampler) IS(texture) IS(image) IS(atomic_uint)
IS(struct) IS(interface) IS(struct_or_ifc) IS(array) IS(cmat) IS(void) IS(subroutine) IS(error) IS(double) IS(float)
IS(float_16) IS(float_16_32) IS(float_16_32_64) IS(bfloat_16) IS(e4m3fn) IS(e5m2) IS(integer) IS(integer_16)
IS(integer_32) IS(integer_64) IS(integer_16_32) IS(integer_32_64) IS(integer_16_32_64) IS(int_16_32) IS(int_16_32_64)
IS(uint_16_32) IS(uint_16_32_64) IS(numeric) IS(16bit) IS(32bit) IS(64bit)
#define ASK(name) TIME(glsl_##name, types, a->type)
ASK(get_type_name) ASK(get_base_type) ASK(get_length) ASK(get_vector_elements)
ASK(get_matrix_columns) ASK(get_components) ASK(get_explicit_stride) ASK(get_explicit_alignment) ASK(get_aoa_size)
ASK(get_component_slots) ASK(get_cl_size) ASK(get_cl_alignment) ASK(get_bare_type) ASK(get_base_glsl_type)
ASK(get_scalar_type) ASK(array_size) ASK(without_array) ASK(without_array_or_matrix) ASK(varying_count)
ASK(atomic_size) ASK(type_uniform_locations) ASK(type_get_sampler_count) ASK(type_get_texture_count)
ASK(type_get_image_count) ASK(type_contains_32bit) ASK(type_contains_64bit) ASK(type_contains_image)
ASK(contains_atomic) ASK(contains_double) ASK(contains_integer) ASK(contains_opaque) ASK(contains_sampler)
ASK(contains_array) ASK(contains_subroutine) ASK(type_replace_vec3_with_vec4) ASK(type_to_16bit)
#define ASK_WITH_FLAG(name) TIME(glsl_##name, types, a->type, false)
ASK_WITH_FLAG(count_attribute_slots) ASK_WITH_FLAG(count_dword_slots) ASK_WITH_FLAG(get_component_slots_aligned)
ASK_WITH_FLAG(get_std140_size) ASK_WITH_FLAG(get_std140_base_alignment) ASK_WITH_FLAG(get_std430_size)
ASK_WITH_FLAG(get_std430_base_alignment) ASK_WITH_FLAG(get_std430_array_stride)
ASK_WITH_FLAG(get_explicit_std140_type) ASK_WITH_FLAG(get_explicit_std430_type)
#define MEASURE(name) TIME(glsl_get_##name, types, a->type, &first_result, &second_result)
MEASURE(cl_type_size_align) MEASURE(natural_size_align_bytes) MEASURE(word_size_align_bytes)
MEASURE(vec4_size_align_bytes)
#define BY_NATURAL_RULE a->type, glsl_get_natural_size_align_bytes, &first_result, &second_result
TIME(glsl_get_explicit_type_for_size_align, types, BY_NATURAL_RULE)
TIME(glsl_count_vec4_slots, types, a->type, false, true)
TIME(glsl_type_wrap_in_arrays, types, a->type, a->other)

/* The first question about a type, which no cache can answer. */
TIME(glsl_count_vec4_slots, unasked, a->type, false, true)
TIME(glsl_get_std140_size, unasked, a->type, false)
TIME(glsl_get_bare_type, unasked, a->type)
TIME(glsl_get_explicit_std430_type, unasked, a->type, false)
TIME(glsl_get_explicit_type_for_size_align, unasked, BY_NATURAL_RULE)

/* Questions for one kind of type. */
#define OF(input, name) TIME(glsl_##name, input, a->type)
OF(numbers, get_bit_size) OF(numbers, channel_type) OF(floats, float16_type) OF(ints, int16_type)
OF(uints, uint16_type) OF(matrices, get_column_type) OF(matrices, get_row_type) OF(matrices, transposed_type)
OF(matrices, get_array_element) OF(strided_matrices, get_column_type) OF(strided_matrices, matrix_type_is_row_major)
OF(arrays, get_array_element) OF(arrays, without_array) OF(structs, struct_type_is_packed) OF(blocks, get_ifc_packing)
OF(cooperative_matrices, get_cmat_element) OF(cooperative_matrices, get_cmat_description)
OF(samplers, get_sampler_dim) OF(samplers, get_sampler_result_type) OF(samplers, get_sampler_coordinate_components)
OF(samplers, sampler_type_is_shadow) OF(samplers, sampler_type_is_array) OF(samplers, sampler_type_to_texture)
TIME(glsl_texture_type_to_sampler, samplers, a->other, false)
TIME(glsl_get_sampler_dim_coordinate_components, samplers, a->index)
TIME(glsl_replace_vector_type, floats, a->type, 3)
TIME(glsl_get_mul_type, matrices, a->type, a->other)
TIME(glsl_get_explicit_size, laid_out, a->type, false)
TIME(glsl_size_align_handle_array_and_structs, structs, BY_NATURAL_RULE)
TIME(glsl_get_internal_ifc_packing, blocks, a->type, true)
TIME(glsl_get_explicit_interface_type, blocks, a->type, true)
#define OF_MEMBER(name) TIME(glsl_get_struct_##name, structs, a->type, a->index)
OF_MEMBER(field) OF_MEMBER(field_data) OF_MEMBER(field_offset) OF_MEMBER(elem_name) OF_MEMBER(location_offset)
TIME(glsl_get_field_index, structs, a->type, a->block)
TIME(glsl_get_field_type, structs, a->type, a->block)
TIME(glsl_record_compare, twins, a->type, a->other, false, true, true)
TIME(glsl_record_compare, near_twins, a->type, a->other, true, true, false)
TIME(glsl_type_compare_no_precision, near_twins, a->type, a->other)
