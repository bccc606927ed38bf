/* print-interface FILE.spv: prints what the C API says of each entry point, as a JSON list. */
#include <inttypes.h>

#include "mesa_reference.h"

static void
print_text(const char *key, const char *text)
{
   printf("\"%s\": \"", key);
   for (; text && *text; text++)
      printf("\\u%04x", (unsigned char)*text);
   printf("\", ");
}

static const char *
comma(unsigned index)
{
   return index ? ", " : "";
}

/* `block` is the one that `record` is in, `depth` structs down `path`. */
static void
print_members(const nirlayout_interface *reflected, const nirlayout_spirv_block *block, const glsl_type *record,
              uint32_t *path, unsigned depth)
{
   printf("\"members\": [");
   for (unsigned i = 0; glsl_type_is_struct_or_ifc(record) && i < glsl_get_length(record); i++) {
      const glsl_struct_field *field = glsl_get_struct_field_data(record, i);
      const glsl_type *element = glsl_without_array(field->type);
      bool is_matrix = glsl_type_is_matrix(element);
      path[depth] = i;
      printf("%s{", comma(i));
      print_text("name", field->name);
      print_text("type", glsl_type_is_struct_or_ifc(element) ? "" : glsl_get_type_name(glsl_get_bare_type(element)));
      printf("\"lengths\": [");
      for (const glsl_type *array = field->type; array != element; array = glsl_get_array_element(array))
         printf("%s%u", comma(array != field->type), glsl_get_length(array));
      printf("], \"offset\": %d, \"array_stride\": %u, \"matrix_stride\": %u, \"row_major\": %d, \"usage\": %u, ",
             field->offset, element == field->type ? 0 : glsl_get_explicit_stride(field->type),
             is_matrix ? glsl_get_explicit_stride(element) : 0, is_matrix && glsl_matrix_type_is_row_major(element),
             nirlayout_member_usage(reflected, block, path, depth + 1));
      print_members(reflected, block, element, path, depth + 1);
      printf("}");
   }
   printf("]");
}

#define FOR_EACH(item, list, count)   \
   printf("], \"" #list "\": [");     \
   for (unsigned i = 0; i < reflected->count && (item = reflected->list[i], printf("%s{", comma(i))); i++, printf("}"))

static void
print_interface(const nirlayout_interface *reflected)
{
   const nirlayout_descriptor *descriptor;
   const nirlayout_push_constant_range *range;
   const nirlayout_vertex_input *input;
   const nirlayout_spirv_block *block;
   const nirlayout_spec_constant *constant;
   const nirlayout_spirv_warning *warning;
   const uint16_t *size = reflected->shader->info.workgroup_size;

   printf("\"workgroup_size\": [%u, %u, %u", size[0], size[1], size[2]);
   FOR_EACH(descriptor, descriptors, descriptor_count)
      printf("\"set\": %u, \"binding\": %u, \"count\": %u, \"type\": %u, \"usage\": %u", descriptor->set,
             descriptor->binding, descriptor->count, descriptor->type, descriptor->usage);
   FOR_EACH(range, push_constant_ranges, push_constant_range_count)
      printf("\"offset\": %u, \"size\": %u", range->offset, range->size);
   FOR_EACH(input, vertex_inputs, vertex_input_count)
      printf("\"location\": %u, \"format\": %u", input->location, input->format);
   FOR_EACH(block, blocks, block_count) {
      uint32_t path[1024];
      const glsl_type *record = glsl_without_array(block->type);
      bool is_bound = block->variable && block->variable->data.explicit_binding;
      print_text("name", glsl_get_type_name(record));
      printf("\"kind\": %u, \"set\": %u, \"binding\": %d, ", block->kind,
             is_bound ? block->variable->data.descriptor_set : 0, is_bound ? (int)block->variable->data.binding : -1);
      print_members(reflected, block, record, path, 0);
   }
   FOR_EACH(constant, spec_constants, spec_constant_count) {
      unsigned bits = glsl_get_bit_size(constant->type);
      nir_const_value value = {.u64 = constant->default_value.u64};
      print_text("name", constant->name);
      print_text("type", glsl_get_type_name(constant->type));
      printf("\"id\": %u, \"default\": %" PRIu64, constant->id, nir_const_value_as_uint(value, bits));
   }
   FOR_EACH(warning, warnings, warning_count) {
      print_text("message", warning->message);
      printf("\"id\": %u", warning->id);
   }
   printf("]");
}

int
main(int argc, char **argv)
{
   if (argc != 2)
      die("usage", "print-interface FILE.spv");
   glsl_type_singleton_init_or_ref();
   void *context = ralloc_context(NULL);
   struct module module = load_module(context, argv[1]);
   nirlayout_entry_points *entries = nirlayout_spirv_entry_points(context, module.words, module.word_count);
   if (!entries)
      die(argv[1], nirlayout_take_error());

   for (unsigned i = 0; i < MAX2(entries->count, 1); i++) {
      nirlayout_spirv_options options = {.struct_size = sizeof(options)};
      if (entries->count) {
         options.entry_point = entries->items[i]->name;
         options.stage_bit = entries->items[i]->stage == MESA_SHADER_NONE ? 0 : 1u << entries->items[i]->stage;
      }
      nirlayout_interface *reflected = nirlayout_interface_from_spirv(context, module.words, module.word_count, &options);
      if (!reflected)
         die(argv[1], nirlayout_take_error());
      printf("%s{", i ? ", " : "[");
      print_text("name", reflected->entry_point);
      print_interface(reflected);
      printf("}");
   }
   printf("]\n");
   ralloc_free(context);
   glsl_type_singleton_decref();
   return 0;
}
