/* Blocks' layouts, the host's structs and differences, as C asks for them. */
#include "cases.h"
#include "nirlayout.h"

static nirlayout_block_layout *
declared_layout(void *mem_ctx, const char *path, unsigned index)
{
   static struct spirv module;
   read_spirv(path, &module);
   nirlayout_interface *read = nirlayout_interface_from_spirv(mem_ctx, module.words, module.size / 4, NULL);
   REQUIRE(read && index < read->block_count);
   const nirlayout_spirv_block *block = read->blocks[index];
   return nirlayout_get_block_layout(mem_ctx, block->type, block->kind, NIRLAYOUT_RULE_DECLARED);
}

/* struct Light { float range; vec3 position; float weights[2]; float gain; } */
static const glsl_type *
light(void)
{
   const glsl_struct_field fields[] = {
      member(glsl_float_type(), "range"),
      member(glsl_vec_type(3), "position"),
      member(glsl_array_type(glsl_float_type(), 2, 0), "weights"),
      member(glsl_float_type(), "gain"),
   };
   return glsl_struct_type(fields, COUNT_OF(fields), "Light", false);
}

CASE(each_rule_has_its_number)
{
   const struct {
      nirlayout_layout_rule rule;
      unsigned position, weights, gain, padded_size;
   } expected[] = {
      {NIRLAYOUT_RULE_STD140, 16, 32, 64, 80}, {NIRLAYOUT_RULE_STD430, 16, 28, 36, 48},
      {NIRLAYOUT_RULE_SCALAR, 4, 16, 24, 28},  {NIRLAYOUT_RULE_OPENCL, 16, 32, 40, 48},
      {NIRLAYOUT_RULE_HLSL, 4, 16, 36, 48},    {NIRLAYOUT_RULE_WGSL, 16, 28, 36, 48},
      {NIRLAYOUT_RULE_DXC_STD140, 4, 16, 48, 64}, {NIRLAYOUT_RULE_DXC_STD430, 4, 16, 24, 32},
   };
   for (unsigned i = 0; i < COUNT_OF(expected); i++) {
      const nirlayout_layout_rule rule = expected[i].rule;
      nirlayout_block_layout *layout = nirlayout_get_block_layout(NULL, light(), NIRLAYOUT_BLOCK_STORAGE, rule);
      REQUIRE(layout && layout->member_count == 4 && layout->rule == rule);
      REQUIRE(layout->members[1]->offset == expected[i].position && layout->members[2]->offset == expected[i].weights);
      REQUIRE(layout->members[3]->offset == expected[i].gain && layout->padded_size == expected[i].padded_size);
      REQUIRE(layout->type == nirlayout_get_explicit_type(light(), rule, false));
      REQUIRE(nirlayout_type_follows(layout->type, rule, false) && !nirlayout_type_follows(light(), rule, true));
      ralloc_free(layout);
   }
}

CASE(members_have_paths_parents_and_waste)
{
   void *mem_ctx = ralloc_context(NULL);
   const nirlayout_block_layout *layout = declared_layout(mem_ctx, "tail_padding.frag.spv", 0);
   const nirlayout_block_member *tone = layout->members[4];
   REQUIRE(!strcmp(tone->path, "lamps[0].tone") && !strcmp(tone->name, "tone"));
   REQUIRE(tone->parent == 2 && tone->index == 1 && tone->offset == 1088 && tone->size == 12);
   REQUIRE(layout->members[0]->parent == -1 && layout->members[0]->wasted == 768);
   REQUIRE(!layout->needs && !layout->fault_count);
   REQUIRE(!strcmp(declared_layout(mem_ctx, "relaxed_std430.comp.spv", 2)->needs, "scalarBlockLayout"));

   layout = nirlayout_get_block_layout(mem_ctx, light(), NIRLAYOUT_BLOCK_STORAGE, NIRLAYOUT_RULE_STD430);
   REQUIRE(layout->smaller_order_count == 1 && layout->smaller_orders[0]->of == -1);
   REQUIRE(layout->smaller_orders[0]->members[0] == 1 && layout->smaller_orders[0]->padded_size == 32);
   ralloc_free(mem_ctx);
}

CASE(structs_are_written_or_refused)
{
   void *mem_ctx = ralloc_context(NULL);
   nirlayout_block_layout *layouts[] = {
      declared_layout(mem_ctx, "trailing.frag.spv", 0),
      nirlayout_get_block_layout(mem_ctx, light(), NIRLAYOUT_BLOCK_UNIFORM, NIRLAYOUT_RULE_STD140),
      declared_layout(mem_ctx, "overlap_ubo.spvasm.spv", 0),
   };
   const char *names[] = {NULL, "Lamp"};
   const char *source = nirlayout_write_host_structs(mem_ctx, NIRLAYOUT_LANGUAGE_C, layouts, names, 2);
   REQUIRE(source && strstr(source, "sizeof(Decals) == 256") && strstr(source, "sizeof(Lamp) == 80"));
   source = nirlayout_write_host_structs(mem_ctx, NIRLAYOUT_LANGUAGE_RUST, layouts, NULL, 2);
   REQUIRE(source && strstr(source, "pub struct Light {"));

   REQUIRE(layouts[2]->fault_count == 2 && layouts[2]->faults[0]->is_overlap && layouts[2]->faults[0]->member == 1);
   REQUIRE(!nirlayout_write_host_structs(mem_ctx, NIRLAYOUT_LANGUAGE_C, layouts, NULL, 3));
   require_message("Knobs", "overlaps");
   ralloc_free(mem_ctx);
}

CASE(structs_agree_with_strides_ranges_and_other_shaders)
{
   void *mem_ctx = ralloc_context(NULL);
   nirlayout_block_layout *layouts[] = {
      declared_layout(mem_ctx, "../cases/blur.frag.spv", 0),
      declared_layout(mem_ctx, "../cases/bloom.frag.spv", 0),
      declared_layout(mem_ctx, "../cases/pointer_stride.slang.spv", 1),
      declared_layout(mem_ctx, "../cases/push_tail.comp.spv", 1),
   };
   REQUIRE(layouts[2]->padded_size == 20 && layouts[3]->padded_size == 20);
   const char *source = nirlayout_write_host_structs(mem_ctx, NIRLAYOUT_LANGUAGE_C, layouts, NULL, 4);
   REQUIRE(strstr(source, "sizeof(Mote_natural) == 20") && strstr(source, "sizeof(Stroke) == 20"));
   REQUIRE(!strstr(source, "} Push;"));

   const char *shaders[] = {"blur", "bloom", NULL, NULL};
   source = nirlayout_write_host_structs_by_shader(mem_ctx, NIRLAYOUT_LANGUAGE_C, layouts, NULL, shaders, 4);
   REQUIRE(strstr(source, "offsetof(Push_blur, radius) == 0") && strstr(source, "offsetof(Push_bloom, radius) == 4"));
   ralloc_free(mem_ctx);
}

CASE(bad_arguments_are_refused)
{
   REQUIRE(!nirlayout_get_block_layout(NULL, NULL, NIRLAYOUT_BLOCK_UNIFORM, NIRLAYOUT_RULE_DECLARED));
   require_message("type", "NULL");
   REQUIRE(!nirlayout_get_block_layout(NULL, glsl_float_type(), NIRLAYOUT_BLOCK_UNIFORM, NIRLAYOUT_RULE_STD140));
   require_message("FLOAT", "a struct or a block");
   REQUIRE(!nirlayout_get_block_layout(NULL, light(), NIRLAYOUT_BLOCK_UNIFORM, 7));
   require_message("7", "layout rule");
   REQUIRE(glsl_type_is_error(nirlayout_get_explicit_type(light(), NIRLAYOUT_RULE_DECLARED, false)));
   require_message("0", "layout rule");
   REQUIRE(!nirlayout_write_host_structs(NULL, NIRLAYOUT_LANGUAGE_C, NULL, NULL, 1));
   require_message("layouts", "NULL");
   REQUIRE(!nirlayout_diff_spirv(NULL, NULL, 0, NULL, 0, NULL));
   require_message("not a SPIR-V module", "");
}

CASE(modules_are_compared)
{
   void *mem_ctx = ralloc_context(NULL);
   static struct spirv old, same, other;
   read_spirv("order.frag.spv", &old);
   read_spirv("order2.frag.spv", &same);
   read_spirv("trailing.frag.spv", &other);
   REQUIRE(!nirlayout_diff_spirv(mem_ctx, old.words, old.size / 4, same.words, same.size / 4, NULL)->count);

   const nirlayout_changes *changes =
      nirlayout_diff_spirv(mem_ctx, old.words, old.size / 4, other.words, other.size / 4, NULL);
   const nirlayout_change *first = changes->items[0];
   REQUIRE(!strcmp(first->property, "size") && !strcmp(first->old_value, "4") && !strcmp(first->new_value, "244"));
   REQUIRE(!strcmp(first->message, "block `Decals`: size was 4, is 244"));
   ralloc_free(mem_ctx);
}
