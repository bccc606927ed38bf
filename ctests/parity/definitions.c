/* nir_defines.h and its helpers: modes, ALU types, address formats and constants. */
#include <inttypes.h>
#include <math.h>

#include "parity.h"

static void
modes(void)
{
   const nir_variable_mode all[] = {
      nir_var_system_value, nir_var_uniform, nir_var_shader_in, nir_var_shader_out, nir_var_image,
      nir_var_shader_call_data, nir_var_ray_hit_attrib, nir_var_mem_ubo, nir_var_mem_push_const,
      nir_var_mem_ssbo, nir_var_mem_constant, nir_var_mem_task_payload, nir_var_mem_node_payload,
      nir_var_mem_node_payload_in, nir_var_function_in, nir_var_function_out, nir_var_function_inout,
      nir_var_shader_temp, nir_var_function_temp, nir_var_mem_shared, nir_var_mem_global,
      nir_var_mem_generic, nir_var_read_only_modes, nir_var_vec_indexable_modes, nir_num_variable_modes,
      nir_var_all,
   };
   begin_case("modes", 0);
   ASK(sizeof(nir_variable_mode));
   for (unsigned i = 0; i < ARRAY_SIZE(all); i++)
      say("mode %u = %#x\n", i, (unsigned)all[i]);
}

static void
alu_types(void)
{
   const nir_alu_type with_glsl_type[] = {
      nir_type_bool1, nir_type_int8, nir_type_int16, nir_type_int32, nir_type_int64, nir_type_uint8,
      nir_type_uint16, nir_type_uint32, nir_type_uint64, nir_type_float16, nir_type_float32, nir_type_float64,
   };
   const nir_alu_type others[] = {
      nir_type_invalid, nir_type_int, nir_type_uint, nir_type_bool, nir_type_float,
      nir_type_bool8, nir_type_bool16, nir_type_bool32, nir_type_int1, nir_type_uint1,
   };
   begin_case("ALU types", 0);
   ASK(sizeof(nir_alu_type));
   ASK(NIR_ALU_TYPE_SIZE_MASK);
   ASK(NIR_ALU_TYPE_BASE_TYPE_MASK);
   for (unsigned i = 0; i < ARRAY_SIZE(with_glsl_type); i++) {
      ASK(with_glsl_type[i]);
      ASK(nir_get_glsl_base_type_for_nir_type(with_glsl_type[i]));
   }
   for (unsigned i = 0; i < ARRAY_SIZE(others); i++)
      ASK(others[i]);

   for (unsigned byte = 0; byte < 256; byte++) {
      begin_case("byte", byte);
      ASK(nir_alu_type_get_type_size((nir_alu_type)byte));
      ASK(nir_alu_type_get_base_type((nir_alu_type)byte));
      ASK(nir_num_components_valid(byte));
   }
}

static void
address_formats(void)
{
   const nir_address_format all[] = {
      nir_address_format_32bit_global, nir_address_format_64bit_global, nir_address_format_2x32bit_global,
      nir_address_format_64bit_global_32bit_offset, nir_address_format_64bit_bounded_global,
      nir_address_format_32bit_index_offset, nir_address_format_32bit_index_offset_pack64,
      nir_address_format_vec2_index_32bit_offset, nir_address_format_62bit_generic,
      nir_address_format_32bit_offset, nir_address_format_32bit_offset_as_64bit, nir_address_format_logical,
   };
   for (unsigned i = 0; i < ARRAY_SIZE(all); i++) {
      nir_address_format format = all[i];
      begin_case("address format", format);
      ASK(nir_address_format_bit_size(format));
      ASK(nir_address_format_num_components(format));
      ASK_TYPE(nir_address_format_to_glsl_type(format));
      for (unsigned component = 0; component < nir_address_format_num_components(format); component++)
         ASK(nir_address_format_null_value(format)[component].u64);
   }
}

static uint64_t
random_bits(void)
{
   uint64_t bits = 0;
   for (unsigned i = 0; i < 4; i++)
      bits = bits << 16 | below(1 << 16);
   return bits;
}

static void
integers(uint64_t raw, unsigned bits)
{
   say("case integer %#" PRIx64 " in %u bits\n", raw, bits);
   nir_const_value value = nir_const_value_for_raw_uint(raw, bits);
   int64_t as_int = nir_const_value_as_int(value, bits);
   uint64_t as_uint = nir_const_value_as_uint(value, bits);
   ASK(value.u64);
   ASK(as_int);
   ASK(as_uint);
   ASK(nir_const_value_for_int(as_int, bits).u64);
   ASK(nir_const_value_for_uint(as_uint, bits).u64);
   ASK(nir_const_value_for_bool(raw & 1, bits).u64);
   ASK(nir_const_value_as_bool(nir_const_value_for_bool(raw & 1, bits), bits));
}

/* Mesa's NaN payloads depend on the processor, so a NaN is only shown to be one. */
static void
floats(double number)
{
   for (unsigned bits = 16; bits <= 64; bits *= 2) {
      nir_const_value value = nir_const_value_for_float(number, bits);
      double back = nir_const_value_as_float(value, bits);
      if (isnan(back))
         say("NaN in %u bits\n", bits);
      else
         say("%a in %u bits = %#" PRIx64 " = %a\n", number, bits, value.u64, back);
   }
}

static double
half(unsigned bits)
{
   return nir_const_value_as_float(nir_const_value_for_raw_uint(bits, 16), 16);
}

static void
constants(void)
{
   static const unsigned sizes[] = {1, 8, 16, 32, 64};
   ASK(sizeof(nir_const_value));
   for (unsigned i = 0; i < ARRAY_SIZE(sizes); i++) {
      for (unsigned bit = 0; bit < 64; bit++) {
         integers(UINT64_C(1) << bit, sizes[i]);
         integers((UINT64_C(1) << bit) - 1, sizes[i]);
         integers(random_bits(), sizes[i]);
      }
   }

   begin_case("floats", 0);
   for (unsigned bits = 0; bits <= 0xffff; bits++) {
      say("half %#x = %a\n", bits, isnan(half(bits)) ? NAN : half(bits));
      if (bits % 61 == 0 || (bits + 2) % 0x400 < 4) {
         /* Ties, and values just beside them that round twice on their way through a float. */
         double tie = (half(bits) + half(bits + 1)) / 2;
         floats(half(bits));
         floats(tie);
         floats(tie * (1 + 0x1p-20));
         floats(tie * (1 + 0x1p-40));
         floats(tie * (1 - 0x1p-20));
      }
   }
   static const double extremes[] = {65519, 65520, 1e10, -1e10, 1e300, 1e-10, -1e-45, 1e-300};
   for (unsigned i = 0; i < ARRAY_SIZE(extremes); i++)
      floats(extremes[i]);
}

void
definitions(void)
{
   modes();
   alu_types();
   address_formats();
   constants();
}
