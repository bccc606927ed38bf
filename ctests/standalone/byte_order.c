/* What depends on the machine's byte order: modules, constants and specialisation data. */
#include "cases.h"
#include "nirlayout.h"

static struct spirv module;

static void
swap_module(void)
{
   for (size_t i = 0; i < module.size / 4; i++)
      module.words[i] = __builtin_bswap32(module.words[i]);
}

CASE(a_module_reads_the_same_in_either_byte_order)
{
   read_spirv("xfb_dvec3_array.vert.spv", &module);
   nir_shader *one = nirlayout_shader_from_spirv(NULL, module.words, module.size / 4, NULL);
   swap_module();
   nir_shader *other = nirlayout_shader_from_spirv(one, module.words, module.size / 4, NULL);
   REQUIRE(one && other && !exec_list_is_empty(&one->variables));
   REQUIRE(exec_list_length(&one->variables) == exec_list_length(&other->variables));
   struct exec_node *node = exec_list_get_head(&other->variables);
   nir_foreach_variable_in_shader(variable, one) {
      const nir_variable *twin = exec_node_data(nir_variable, node, node);
      REQUIRE(variable->type == twin->type && strcmp(variable->name, twin->name) == 0);
      REQUIRE(memcmp(&variable->data, &twin->data, sizeof(twin->data)) == 0);
      node = node->next;
   }
   ralloc_free(one);
}

CASE(a_constant_is_in_the_member_of_its_width)
{
   REQUIRE(nir_const_value_for_bool(true, 1).b);
   REQUIRE(nir_const_value_for_uint(0x12, 8).u8 == 0x12);
   REQUIRE(nir_const_value_for_int(-2, 16).i16 == -2);
   REQUIRE(nir_const_value_for_float(1.5, 32).f32 == 1.5f);
   REQUIRE(nir_const_value_for_uint(0x0102030405060708, 64).u64 == 0x0102030405060708);
   REQUIRE(nir_address_format_null_value(nir_address_format_32bit_offset)->u32 == UINT32_MAX);
}

CASE(specialisation_data_is_in_the_order_of_the_machine)
{
   read_spirv("reflect/spec_length.frag.spv", &module);
   nirlayout_interface *declared = nirlayout_interface_from_spirv(NULL, module.words, module.size / 4, NULL);
   REQUIRE(declared && declared->spec_constant_count > 0 && declared->spec_constants[0]->size == 4);

   const uint32_t length = 7;
   const nirlayout_specialization_entry entry = {declared->spec_constants[0]->id, 0, sizeof(length)};
   const nirlayout_specialization_info given = {1, &entry, sizeof(length), &length};
   const nirlayout_spirv_options options = {.struct_size = sizeof(options), .specialization = &given};
   const nirlayout_interface *read =
      nirlayout_interface_from_spirv(declared, module.words, module.size / 4, &options);
   REQUIRE(read && read->spec_constants[0]->value.u32 == length);
   ralloc_free(declared);
}
