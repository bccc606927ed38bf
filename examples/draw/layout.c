#include "layout.h"

static void
add_descriptor(struct layout *layout, const nirlayout_descriptor *descriptor, VkShaderStageFlags stage_bit)
{
   /* A runtime array's count would be the application's to choose. */
   CHECK(descriptor->set < MAX_SETS && descriptor->count != 0);
   struct set *set = &layout->sets[descriptor->set];
   layout->set_count = MAX2(layout->set_count, descriptor->set + 1);

   /* Stages share a binding. */
   uint32_t index = 0;
   while (index < set->count && set->bindings[index].binding != descriptor->binding)
      index++;
   CHECK(index < MAX_BINDINGS);
   set->count = MAX2(set->count, index + 1);
   set->names[index] = descriptor->variable->name;

   VkDescriptorSetLayoutBinding *binding = &set->bindings[index];
   binding->binding = descriptor->binding;
   binding->descriptorType = (VkDescriptorType)descriptor->type;
   binding->descriptorCount = MAX2(binding->descriptorCount, descriptor->count);
   binding->stageFlags |= stage_bit;
}

static void
add_vertex_input(struct layout *layout, const nirlayout_vertex_input *input)
{
   for (uint32_t i = 0; i < input->attribute_count; i++) {
      CHECK(layout->attribute_count < MAX_ATTRIBUTES);
      layout->attributes[layout->attribute_count++] = (VkVertexInputAttributeDescription){
         .location = input->location + i * input->location_count / input->attribute_count,
         .format = (VkFormat)input->format,
         .offset = layout->vertex_size,
      };
      layout->vertex_size += input->attribute_size;
   }
}

void
add_stage(struct layout *layout, const nirlayout_interface *stage)
{
   const VkShaderStageFlags stage_bit = 1u << stage->shader->info.stage;
   for (uint32_t i = 0; i < stage->descriptor_count; i++) {
      if (stage->descriptors[i]->usage)
         add_descriptor(layout, stage->descriptors[i], stage_bit);
   }
   for (uint32_t i = 0; i < stage->push_constant_range_count; i++) {
      const nirlayout_push_constant_range *range = stage->push_constant_ranges[i];
      if (range->usage) {
         CHECK(layout->range_count < STAGES);
         layout->range_names[layout->range_count] = range->variable->name;
         layout->ranges[layout->range_count++] = (VkPushConstantRange){stage_bit, range->offset, range->size};
      }
   }
   /* This example's vertices have their attributes in order of location. */
   for (uint32_t location = 0; location < MAX_ATTRIBUTES; location++) {
      for (uint32_t i = 0; i < stage->vertex_input_count; i++) {
         if (stage->vertex_inputs[i]->location == location)
            add_vertex_input(layout, stage->vertex_inputs[i]);
      }
   }
}
