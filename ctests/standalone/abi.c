/* Sizes, offsets and values, from the specification of the ABI and from Mesa 25.2.6. */
#include "cases.h"
#include "nirlayout.h"

#define IS(expression, value) static_assert((expression) == (value), #expression)
#define AT(type, field, offset) IS(offsetof(type, field), offset)
#define POINTER sizeof(void *)

IS(sizeof(nir_variable_mode), 4);
IS(nir_var_system_value, 1 << 0);
IS(nir_var_uniform, 1 << 1);
IS(nir_var_shader_in, 1 << 2);
IS(nir_var_shader_out, 1 << 3);
IS(nir_var_image, 1 << 4);
IS(nir_var_shader_call_data, 1 << 5);
IS(nir_var_ray_hit_attrib, 1 << 6);
IS(nir_var_mem_ubo, 1 << 7);
IS(nir_var_mem_push_const, 1 << 8);
IS(nir_var_mem_ssbo, 1 << 9);
IS(nir_var_mem_constant, 1 << 10);
IS(nir_var_mem_task_payload, 1 << 11);
IS(nir_var_mem_node_payload, 1 << 12);
IS(nir_var_mem_node_payload_in, 1 << 13);
IS(nir_var_function_in, 1 << 14);
IS(nir_var_function_out, 1 << 15);
IS(nir_var_function_inout, 1 << 16);
IS(nir_var_shader_temp, 1 << 17);
IS(nir_var_function_temp, 1 << 18);
IS(nir_var_mem_shared, 1 << 19);
IS(nir_var_mem_global, 1 << 20);
IS(nir_var_mem_generic, 0x1e0000);
IS(nir_var_read_only_modes, 0x487);
IS(nir_var_vec_indexable_modes, 0x1e0b89);
IS(nir_num_variable_modes, 21);
IS(nir_var_all, 0x1fffff);

#define SIZED(kind, bits) IS(nir_type_##kind##bits, nir_type_##kind | bits)
IS(sizeof(nir_alu_type), 1);
IS(nir_type_invalid, 0);
IS(nir_type_int, 2);
IS(nir_type_uint, 4);
IS(nir_type_bool, 6);
IS(nir_type_float, 128);
IS(nir_type_bool1, 7);
IS(nir_type_bool32, 38);
SIZED(int, 1);
SIZED(int, 64);
SIZED(uint, 8);
SIZED(uint, 32);
SIZED(float, 16);
SIZED(float, 64);
IS(NIR_ALU_TYPE_SIZE_MASK, 0x79);
IS(NIR_ALU_TYPE_BASE_TYPE_MASK, 0x86);

IS(sizeof(nir_address_format), 4);
IS(nir_address_format_32bit_global, 0);
IS(nir_address_format_64bit_bounded_global, 4);
IS(nir_address_format_62bit_generic, 8);
IS(nir_address_format_logical, 11);
IS(sizeof(nir_const_value), 8);

IS(GLSL_TYPE_DOUBLE, 7);
IS(GLSL_TYPE_ERROR, 25);
IS(GLSL_TYPE_FUNCTION, 26);
IS(MESA_SHADER_NONE, -1);
IS(MESA_SHADER_KERNEL, 14);
IS(VARYING_SLOT_CLIP_DIST0, 17);
IS(VARYING_SLOT_VAR0, 32);
IS(VARYING_SLOT_MAX, 64);
IS(VARYING_SLOT_TESS_MAX, 96);
IS(VARYING_SLOT_VAR15_16BIT, 111);
IS(BITFIELD_MASK(32), UINT32_MAX);
IS(BITFIELD64_RANGE(1, 63), UINT64_MAX - 1);

/* Under Microsoft's rules the two flags after cmat_desc take a whole `unsigned`. */
#ifdef _WIN32
enum { ELEMENTS = 16, LENGTH = 20, NAME = 24 };
#else
enum { ELEMENTS = 13, LENGTH = 16, NAME = 16 + POINTER };
#endif
IS(sizeof(glsl_type), NAME + 2 * POINTER + 8);
AT(glsl_type, cmat_desc, 8);
AT(glsl_type, vector_elements, ELEMENTS);
AT(glsl_type, matrix_columns, ELEMENTS + 1);
AT(glsl_type, length, LENGTH);
AT(glsl_type, name_id, NAME);
AT(glsl_type, explicit_stride, NAME + POINTER);
AT(glsl_type, fields, NAME + POINTER + 8);
IS(sizeof(glsl_struct_field), 3 * POINTER + 24);
AT(glsl_struct_field, location, 2 * POINTER);
AT(glsl_struct_field, offset, 2 * POINTER + 8);
AT(glsl_struct_field, flags, 2 * POINTER + 24);

IS(sizeof(nir_xfb_buffer_info), 4);
AT(nir_xfb_buffer_info, varying_count, 2);
IS(sizeof(nir_xfb_output_info), 8);
AT(nir_xfb_output_info, offset, 2);
AT(nir_xfb_output_info, location, 4);
AT(nir_xfb_output_info, component_mask, 5);
AT(nir_xfb_output_info, component_offset, 6);
IS(sizeof(nir_xfb_varying_info), 2 * POINTER);
AT(nir_xfb_varying_info, buffer, POINTER);
AT(nir_xfb_varying_info, offset, POINTER + 2);
IS(sizeof(nir_xfb_info), 24);
AT(nir_xfb_info, streams_written, 1);
AT(nir_xfb_info, buffers, 2);
AT(nir_xfb_info, buffer_to_stream, 18);
AT(nir_xfb_info, output_count, 22);
AT(nir_xfb_info, outputs, 24);
AT(nir_xfb_varyings_info, varyings, POINTER);

CASE(bitfields_are_where_mesa_has_them)
{
   const glsl_struct_field field = {.interpolation = 5, .matrix_layout = 2, .precision = 3, .implicit_sized_array = 1};
   if (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__)
      REQUIRE(field.flags == (5u << 29 | 2 << 25 | 3 << 22 | 1 << 15));
   else
      REQUIRE(field.flags == (5 | 2 << 5 | 3 << 8 | 1 << 16));
   const glsl_type *sampler = &glsl_type_builtin_samplerCubeArrayShadow;
   REQUIRE(sampler->base_type == GLSL_TYPE_SAMPLER && sampler->sampled_type == GLSL_TYPE_FLOAT);
   REQUIRE(sampler->sampler_dimensionality == GLSL_SAMPLER_DIM_CUBE);
   REQUIRE(sampler->sampler_shadow && sampler->sampler_array && sampler->has_builtin_name);
   REQUIRE(nir_xfb_info_size(3) == 48);
}

CASE(powers_of_two)
{
   REQUIRE(util_logbase2(0) == 0 && util_logbase2(9) == 3 && ALIGN(9, 8) == 16);
   REQUIRE(util_next_power_of_two(0) == 1 && util_next_power_of_two(8) == 8 && util_next_power_of_two(9) == 16);
   REQUIRE(util_is_power_of_two_or_zero(0) && !util_is_power_of_two_nonzero(0));
}

/* Against the shared library, the program has its own copy of each built-in that it names. */
CASE(builtins_have_one_address)
{
   REQUIRE(glsl_vector_type(GLSL_TYPE_FLOAT, 3) == &glsl_type_builtin_vec3);
   REQUIRE(glsl_get_column_type(&glsl_type_builtin_mat3) == &glsl_type_builtin_vec3);
   REQUIRE(strcmp(glsl_get_type_name(&glsl_type_builtin_vec3), "vec3") == 0);
}

/* Mesa's macros allow neither, but programs written for our headers may do both. */
STATIC_ASSERT(ALIGN(5, 4) == 8);
char aligned_bytes[ALIGN(5, 4)];

CASE(align_keeps_64_bits)
{
   volatile uint64_t large = (1ull << 32) + 1;
   REQUIRE(ALIGN(large, sizeof(aligned_bytes)) == (1ull << 32) + 8);
}
