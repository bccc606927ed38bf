/* draw quad.vert.spv quad.frag.spv: draws on Vulkan's CPU device with a layout that nirlayout gave,
 * and checks the pixels. No set, binding, format or offset is written here. Without such a device it
 * exits with 77. The objects go with the process. It compiles as C11 and as C++. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <vulkan/vulkan.h>

#include "nirlayout_reflect.h"

#define CHECK(condition) \
   ((condition) ? (void)0 : (fprintf(stderr, "%s:%d: failed: %s\n", __FILE__, __LINE__, #condition), exit(1)))
#define VK(call) CHECK((call) == VK_SUCCESS)
#define ARRAY_SIZE(array) (sizeof(array) / sizeof((array)[0]))
/* Declares one of Vulkan's structs, with zeros in all but its sType. */
#define INFO(Type, name, kind) \
   Type name;                  \
   memset(&name, 0, sizeof(name)), name.sType = VK_STRUCTURE_TYPE_##kind

enum { STAGES = 2, MAX_SETS = 4, MAX_BINDINGS = 16, MAX_ATTRIBUTES = 16, WIDTH = 4 };
static const VkFormat FORMAT = VK_FORMAT_R8G8B8A8_UNORM;
static const VkRect2D AREA = {{0, 0}, {WIDTH, 1}};

/* What the shaders are fed, by the names that they use. */
static const struct input {
   const char *name;
   float values[4];
} inputs[] = {
   {"gains", {0.5f, 0.8f}}, {"layers", {0.2f}}, {"ramp", {0, 0.5f}}, {"placement", {0.5f, 0}}, {"opacity", {0.8f}},
};
/* A corner, a matrix and a tint each. The quad is halved in width, and then moved right. */
static const float vertices[4][9] = {
   {-1, -1, 0.5f, 0, 0, 1, 0.4f, 1, 0}, {1, -1, 0.5f, 0, 0, 1, 0.4f, 1, 0},
   {-1, 1, 0.5f, 0, 0, 1, 0.4f, 1, 0},  {1, 1, 0.5f, 0, 0, 1, 0.4f, 1, 0},
};
static const uint8_t expected[WIDTH][4] = {{0}, {0}, {51, 102, 153, 204}, {51, 102, 153, 204}};

static VkDevice device;
static const nirlayout_interface *interfaces[STAGES];

static const float *
input_for(const struct nir_variable *variable)
{
   const char *name = nirlayout_variable_name(variable);
   for (unsigned i = 0; i < ARRAY_SIZE(inputs); i++) {
      if (name && strcmp(inputs[i].name, name) == 0)
         return inputs[i].values;
   }
   fprintf(stderr, "a shader has a resource with an unknown name\n");
   exit(1);
}

static void
open_device(VkPhysicalDevice physical)
{
   const float priority = 1;
   INFO(VkDeviceQueueCreateInfo, queue, DEVICE_QUEUE_CREATE_INFO);
   queue.queueCount = 1;
   queue.pQueuePriorities = &priority;
   INFO(VkPhysicalDeviceVulkan13Features, newer, PHYSICAL_DEVICE_VULKAN_1_3_FEATURES);
   newer.dynamicRendering = VK_TRUE;
   INFO(VkPhysicalDeviceFeatures2, features, PHYSICAL_DEVICE_FEATURES_2);
   features.pNext = &newer;
   features.features.shaderStorageBufferArrayDynamicIndexing = VK_TRUE;
   INFO(VkDeviceCreateInfo, info, DEVICE_CREATE_INFO);
   info.pNext = &features;
   info.queueCreateInfoCount = 1;
   info.pQueueCreateInfos = &queue;
   VK(vkCreateDevice(physical, &info, NULL, &device));
}

static bool
create_device(void)
{
   INFO(VkApplicationInfo, application, APPLICATION_INFO);
   application.apiVersion = VK_API_VERSION_1_3;
   INFO(VkInstanceCreateInfo, info, INSTANCE_CREATE_INFO);
   info.pApplicationInfo = &application;
   VkInstance instance;
   VkPhysicalDevice found[8];
   uint32_t count = ARRAY_SIZE(found);
   if (vkCreateInstance(&info, NULL, &instance) || vkEnumeratePhysicalDevices(instance, &count, found) < 0)
      return false;
   for (uint32_t i = 0; i < count && !device; i++) {
      VkPhysicalDeviceProperties properties;
      vkGetPhysicalDeviceProperties(found[i], &properties);
      if (properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU) {
         printf("drawing on %s\n", properties.deviceName);
         open_device(found[i]);
      }
   }
   return device;
}

/* A CPU device's first type of memory is visible to the host, and coherent. */
static VkDeviceMemory
allocate(VkDeviceSize size, void **mapped)
{
   INFO(VkMemoryAllocateInfo, info, MEMORY_ALLOCATE_INFO);
   info.allocationSize = size;
   VkDeviceMemory memory;
   VK(vkAllocateMemory(device, &info, NULL, &memory));
   VK(vkMapMemory(device, memory, 0, VK_WHOLE_SIZE, 0, mapped));
   return memory;
}

static VkBuffer
create_buffer(const void *bytes, size_t size)
{
   INFO(VkBufferCreateInfo, info, BUFFER_CREATE_INFO);
   info.size = size;
   info.usage = VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT |
                VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_TEXEL_BUFFER_BIT;
   VkBuffer buffer;
   VkMemoryRequirements needs;
   void *mapped;
   VK(vkCreateBuffer(device, &info, NULL, &buffer));
   vkGetBufferMemoryRequirements(device, buffer, &needs);
   VK(vkBindBufferMemory(device, buffer, allocate(needs.size, &mapped), 0));
   memcpy(mapped, bytes, size);
   return buffer;
}

static VkPipelineShaderStageCreateInfo
load_stage(void *context, const char *path, const VkSpecializationInfo *specialization,
           const nirlayout_interface **reflected)
{
   static uint32_t words[4096];
   FILE *file = fopen(path, "rb");
   CHECK(file);
   size_t count = fread(words, sizeof(*words), ARRAY_SIZE(words), file);
   fclose(file);

   nirlayout_spirv_options options;
   memset(&options, 0, sizeof(options));
   options.struct_size = sizeof(options);
   options.specialization = specialization;
   *reflected = nirlayout_interface_from_spirv(context, words, count, &options);
   if (!*reflected) {
      fprintf(stderr, "%s: %s\n", path, nirlayout_take_error());
      exit(1);
   }

   INFO(VkShaderModuleCreateInfo, code, SHADER_MODULE_CREATE_INFO);
   code.codeSize = 4 * count;
   code.pCode = words;
   INFO(VkPipelineShaderStageCreateInfo, stage, PIPELINE_SHADER_STAGE_CREATE_INFO);
   stage.stage = (VkShaderStageFlagBits)nirlayout_interface_stage_bit(*reflected);
   stage.pName = (*reflected)->entry_point;
   stage.pSpecializationInfo = specialization;
   VK(vkCreateShaderModule(device, &code, NULL, &stage.module));
   return stage;
}

static void
write_binding(VkDescriptorSet set, const VkDescriptorSetLayoutBinding *binding, const float *values)
{
   const VkDescriptorBufferInfo whole = {create_buffer(values, sizeof(inputs->values)), 0, VK_WHOLE_SIZE};
   INFO(VkBufferViewCreateInfo, texels, BUFFER_VIEW_CREATE_INFO);
   texels.buffer = whole.buffer;
   texels.format = VK_FORMAT_R32_SFLOAT;
   texels.range = VK_WHOLE_SIZE;
   VkBufferView view;
   VK(vkCreateBufferView(device, &texels, NULL, &view));

   INFO(VkWriteDescriptorSet, write, WRITE_DESCRIPTOR_SET);
   write.dstSet = set;
   write.dstBinding = binding->binding;
   write.descriptorCount = 1;
   write.descriptorType = binding->descriptorType;
   write.pBufferInfo = &whole;
   write.pTexelBufferView = &view;
   for (; write.dstArrayElement < binding->descriptorCount; write.dstArrayElement++)
      vkUpdateDescriptorSets(device, 1, &write, 0, NULL);
}

static VkDescriptorSet
create_set(const nirlayout_set_layout *from, VkDescriptorSetLayout *set_layout)
{
   VkDescriptorSetLayoutBinding bindings[MAX_BINDINGS];
   VkDescriptorPoolSize sizes[MAX_BINDINGS];
   CHECK(from->binding_count <= MAX_BINDINGS);
   for (uint32_t i = 0; i < from->binding_count; i++) {
      memcpy(&bindings[i], &from->bindings[i], sizeof(*bindings));
      sizes[i].type = bindings[i].descriptorType;
      sizes[i].descriptorCount = bindings[i].descriptorCount;
   }
   INFO(VkDescriptorSetLayoutCreateInfo, layout, DESCRIPTOR_SET_LAYOUT_CREATE_INFO);
   layout.bindingCount = from->binding_count;
   layout.pBindings = bindings;
   VK(vkCreateDescriptorSetLayout(device, &layout, NULL, set_layout));

   INFO(VkDescriptorPoolCreateInfo, pool, DESCRIPTOR_POOL_CREATE_INFO);
   pool.maxSets = 1;
   pool.poolSizeCount = from->binding_count;
   pool.pPoolSizes = sizes;
   INFO(VkDescriptorSetAllocateInfo, allocation, DESCRIPTOR_SET_ALLOCATE_INFO);
   allocation.descriptorSetCount = 1;
   allocation.pSetLayouts = set_layout;
   VkDescriptorSet set;
   VK(vkCreateDescriptorPool(device, &pool, NULL, &allocation.descriptorPool));
   VK(vkAllocateDescriptorSets(device, &allocation, &set));
   for (uint32_t i = 0; i < from->binding_count; i++)
      write_binding(set, &bindings[i], input_for(from->sources[i]->variables[0]));
   return set;
}

static VkPipeline
create_pipeline(const VkPipelineShaderStageCreateInfo *stages, const nirlayout_pipeline_layout *layout, VkPipelineLayout handle)
{
   VkVertexInputAttributeDescription attributes[MAX_ATTRIBUTES];
   CHECK(layout->vertex_attribute_count <= MAX_ATTRIBUTES);
   for (uint32_t i = 0; i < layout->vertex_attribute_count; i++)
      memcpy(&attributes[i], &layout->vertex_attributes[i], sizeof(*attributes));
   const VkVertexInputBindingDescription buffer = {0, layout->vertex_stride, VK_VERTEX_INPUT_RATE_VERTEX};
   INFO(VkPipelineVertexInputStateCreateInfo, input, PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO);
   input.vertexBindingDescriptionCount = 1;
   input.pVertexBindingDescriptions = &buffer;
   input.vertexAttributeDescriptionCount = layout->vertex_attribute_count;
   input.pVertexAttributeDescriptions = attributes;

   INFO(VkPipelineInputAssemblyStateCreateInfo, assembly, PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO);
   assembly.topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP;
   const VkViewport viewport = {0, 0, WIDTH, 1, 0, 0};
   INFO(VkPipelineViewportStateCreateInfo, viewports, PIPELINE_VIEWPORT_STATE_CREATE_INFO);
   viewports.viewportCount = viewports.scissorCount = 1;
   viewports.pViewports = &viewport;
   viewports.pScissors = &AREA;
   INFO(VkPipelineRasterizationStateCreateInfo, rasterization, PIPELINE_RASTERIZATION_STATE_CREATE_INFO);
   rasterization.lineWidth = 1;
   INFO(VkPipelineMultisampleStateCreateInfo, samples, PIPELINE_MULTISAMPLE_STATE_CREATE_INFO);
   samples.rasterizationSamples = VK_SAMPLE_COUNT_1_BIT;
   VkPipelineColorBlendAttachmentState attachment;
   memset(&attachment, 0, sizeof(attachment));
   attachment.colorWriteMask = 0xf;
   INFO(VkPipelineColorBlendStateCreateInfo, blending, PIPELINE_COLOR_BLEND_STATE_CREATE_INFO);
   blending.attachmentCount = 1;
   blending.pAttachments = &attachment;
   INFO(VkPipelineRenderingCreateInfo, rendering, PIPELINE_RENDERING_CREATE_INFO);
   rendering.colorAttachmentCount = 1;
   rendering.pColorAttachmentFormats = &FORMAT;

   INFO(VkGraphicsPipelineCreateInfo, info, GRAPHICS_PIPELINE_CREATE_INFO);
   info.pNext = &rendering;
   info.stageCount = STAGES;
   info.pStages = stages;
   info.layout = handle;
   info.pVertexInputState = &input;
   info.pInputAssemblyState = &assembly;
   info.pViewportState = &viewports;
   info.pRasterizationState = &rasterization;
   info.pMultisampleState = &samples;
   info.pColorBlendState = &blending;
   VkPipeline pipeline;
   VK(vkCreateGraphicsPipelines(device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline));
   return pipeline;
}

/* Makes a row of pixels, which the host can read at `*pixels`, and readies it for rendering. */
static VkImageView
create_target(VkCommandBuffer commands, void **pixels)
{
   const VkImageSubresourceRange all = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};
   INFO(VkImageCreateInfo, info, IMAGE_CREATE_INFO);
   info.imageType = VK_IMAGE_TYPE_2D;
   info.format = FORMAT;
   info.extent.width = WIDTH;
   info.extent.height = info.extent.depth = info.mipLevels = info.arrayLayers = 1;
   info.samples = VK_SAMPLE_COUNT_1_BIT;
   info.tiling = VK_IMAGE_TILING_LINEAR;
   info.usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
   VkImage image;
   VkMemoryRequirements needs;
   VK(vkCreateImage(device, &info, NULL, &image));
   vkGetImageMemoryRequirements(device, image, &needs);
   VK(vkBindImageMemory(device, image, allocate(needs.size, pixels), 0));

   INFO(VkImageMemoryBarrier, barrier, IMAGE_MEMORY_BARRIER);
   barrier.dstAccessMask = VK_ACCESS_MEMORY_WRITE_BIT;
   barrier.newLayout = VK_IMAGE_LAYOUT_GENERAL;
   barrier.image = image;
   barrier.subresourceRange = all;
   vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT, VK_PIPELINE_STAGE_ALL_GRAPHICS_BIT, 0, 0, NULL, 0, NULL, 1,
                        &barrier);

   INFO(VkImageViewCreateInfo, view_info, IMAGE_VIEW_CREATE_INFO);
   view_info.image = image;
   view_info.viewType = VK_IMAGE_VIEW_TYPE_2D;
   view_info.format = FORMAT;
   view_info.subresourceRange = all;
   VkImageView view;
   VK(vkCreateImageView(device, &view_info, NULL, &view));
   return view;
}

static void
begin_rendering(VkCommandBuffer commands, VkImageView target)
{
   INFO(VkRenderingAttachmentInfo, attachment, RENDERING_ATTACHMENT_INFO);
   attachment.imageView = target;
   attachment.imageLayout = VK_IMAGE_LAYOUT_GENERAL;
   attachment.loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR;
   INFO(VkRenderingInfo, info, RENDERING_INFO);
   info.renderArea = AREA;
   info.layerCount = info.colorAttachmentCount = 1;
   info.pColorAttachments = &attachment;
   vkCmdBeginRendering(commands, &info);
}

/* Puts each stage's block in its place among the push constants, and then pushes each range whole. */
static void
push_constants(VkCommandBuffer commands, VkPipelineLayout handle, const VkPushConstantRange *ranges, uint32_t range_count)
{
   char bytes[128] = {0};
   for (unsigned stage = 0; stage < STAGES; stage++) {
      for (uint32_t i = 0; i < interfaces[stage]->push_constant_range_count; i++) {
         const nirlayout_push_constant_range *block = interfaces[stage]->push_constant_ranges[i];
         CHECK(block->size <= sizeof(inputs->values) && block->offset <= sizeof(bytes) - block->size);
         memcpy(bytes + block->offset, input_for(block->variable), block->size);
      }
   }
   for (uint32_t i = 0; i < range_count; i++)
      vkCmdPushConstants(commands, handle, ranges[i].stageFlags, ranges[i].offset, ranges[i].size, bytes + ranges[i].offset);
}

static void
record_draw(VkCommandBuffer commands, const VkPipelineShaderStageCreateInfo *stages, const nirlayout_pipeline_layout *layout)
{
   VkDescriptorSetLayout set_layouts[MAX_SETS];
   VkDescriptorSet sets[MAX_SETS];
   VkPushConstantRange ranges[STAGES];
   CHECK(layout->set_count <= MAX_SETS);
   for (uint32_t i = 0; i < layout->set_count; i++)
      sets[i] = create_set(layout->sets[i], &set_layouts[i]);
   for (uint32_t i = 0; i < layout->push_constant_range_count; i++)
      memcpy(&ranges[i], &layout->push_constant_ranges[i], sizeof(*ranges));
   INFO(VkPipelineLayoutCreateInfo, info, PIPELINE_LAYOUT_CREATE_INFO);
   info.setLayoutCount = layout->set_count;
   info.pSetLayouts = set_layouts;
   info.pushConstantRangeCount = layout->push_constant_range_count;
   info.pPushConstantRanges = ranges;
   VkPipelineLayout handle;
   VK(vkCreatePipelineLayout(device, &info, NULL, &handle));

   const VkBuffer buffer = create_buffer(vertices, sizeof(vertices));
   const VkDeviceSize start = 0;
   vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, create_pipeline(stages, layout, handle));
   vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, handle, 0, layout->set_count, sets, 0, NULL);
   vkCmdBindVertexBuffers(commands, 0, 1, &buffer, &start);
   push_constants(commands, handle, ranges, layout->push_constant_range_count);
   vkCmdDraw(commands, ARRAY_SIZE(vertices), 1, 0, 0);
}

static const uint8_t *
draw(const VkPipelineShaderStageCreateInfo *stages, const nirlayout_pipeline_layout *layout)
{
   INFO(VkCommandPoolCreateInfo, pool, COMMAND_POOL_CREATE_INFO);
   INFO(VkCommandBufferAllocateInfo, allocation, COMMAND_BUFFER_ALLOCATE_INFO);
   allocation.commandBufferCount = 1;
   VkCommandBuffer commands;
   VK(vkCreateCommandPool(device, &pool, NULL, &allocation.commandPool));
   VK(vkAllocateCommandBuffers(device, &allocation, &commands));

   void *pixels;
   INFO(VkCommandBufferBeginInfo, begin, COMMAND_BUFFER_BEGIN_INFO);
   VK(vkBeginCommandBuffer(commands, &begin));
   begin_rendering(commands, create_target(commands, &pixels));
   record_draw(commands, stages, layout);
   vkCmdEndRendering(commands);
   INFO(VkMemoryBarrier, barrier, MEMORY_BARRIER);
   barrier.srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT;
   barrier.dstAccessMask = VK_ACCESS_HOST_READ_BIT;
   vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_GRAPHICS_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &barrier, 0, NULL, 0, NULL);
   VK(vkEndCommandBuffer(commands));

   INFO(VkSubmitInfo, submission, SUBMIT_INFO);
   submission.commandBufferCount = 1;
   submission.pCommandBuffers = &commands;
   VkQueue queue;
   vkGetDeviceQueue(device, 0, 0, &queue);
   VK(vkQueueSubmit(queue, 1, &submission, VK_NULL_HANDLE));
   VK(vkQueueWaitIdle(queue));
   return (const uint8_t *)pixels;
}

int
main(int argc, char **argv)
{
   CHECK(argc == 1 + STAGES);
   if (!create_device()) {
      printf("SKIPPED: Vulkan has no CPU device, such as lavapipe\n");
      return 77;
   }

   const int32_t layers = 3;
   const VkSpecializationMapEntry entry = {7, 0, sizeof(layers)};
   const VkSpecializationInfo specialization = {1, &entry, sizeof(layers), &layers};
   VkPipelineShaderStageCreateInfo stages[STAGES];
   void *context = nirlayout_create_context();
   CHECK(context);
   for (unsigned i = 0; i < STAGES; i++)
      stages[i] = load_stage(context, argv[1 + i], &specialization, &interfaces[i]);
   const nirlayout_pipeline_layout *layout = nirlayout_get_pipeline_layout(context, interfaces, STAGES, NULL);
   if (!layout) {
      fprintf(stderr, "%s\n", nirlayout_take_error());
      return 1;
   }

   const uint8_t *pixels = draw(stages, layout);
   for (unsigned x = 0; x < WIDTH; x++)
      printf("pixel %u: %u %u %u %u\n", x, pixels[4 * x], pixels[4 * x + 1], pixels[4 * x + 2], pixels[4 * x + 3]);
   nirlayout_free(context);
   CHECK(memcmp(pixels, expected, sizeof(expected)) == 0);
   return 0;
}
