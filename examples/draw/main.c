/* draw quad.vert.spv quad.frag.spv: draws on Vulkan's CPU device with a layout that nirlayout gave,
 * and checks the pixels. No set, binding, format or offset is written here. Without such a device it
 * exits with 77. The objects go with the process. */
#include <stdio.h>
#include <vulkan/vulkan.h>

#include "nirlayout.h"

#define CHECK(condition) \
   ((condition) ? (void)0 : (fprintf(stderr, "%s:%d: failed: %s\n", __FILE__, __LINE__, #condition), exit(1)))
#define VK(call) CHECK((call) == VK_SUCCESS)
#define INFO(Type, kind, ...) (&(Type){.sType = VK_STRUCTURE_TYPE_##kind, __VA_ARGS__})

enum { STAGES = 2, MAX_SETS = 4, MAX_BINDINGS = 16, MAX_ATTRIBUTES = 16, WIDTH = 4, LAYERS = 3 };
static const VkFormat FORMAT = VK_FORMAT_R8G8B8A8_UNORM;

/* What the shaders are fed, by the names that they use. */
static const struct {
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
input_named(const char *name)
{
   for (unsigned i = 0; i < ARRAY_SIZE(inputs); i++) {
      if (name && strcmp(inputs[i].name, name) == 0)
         return inputs[i].values;
   }
   CHECK(!"a shader has a resource with an unknown name");
   return NULL;
}

static bool
create_device(void)
{
   VkInstance instance;
   VkPhysicalDevice found[8];
   uint32_t count = ARRAY_SIZE(found);
   const VkApplicationInfo *application = INFO(VkApplicationInfo, APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_3);
   if (vkCreateInstance(INFO(VkInstanceCreateInfo, INSTANCE_CREATE_INFO, .pApplicationInfo = application), NULL, &instance) ||
       vkEnumeratePhysicalDevices(instance, &count, found) < 0)
      return false;
   for (uint32_t i = 0; i < count && !device; i++) {
      VkPhysicalDeviceProperties properties;
      vkGetPhysicalDeviceProperties(found[i], &properties);
      if (properties.deviceType != VK_PHYSICAL_DEVICE_TYPE_CPU)
         continue;
      printf("drawing on %s\n", properties.deviceName);
      VK(vkCreateDevice(found[i],
                        INFO(VkDeviceCreateInfo, DEVICE_CREATE_INFO,
                             .pNext = INFO(VkPhysicalDeviceVulkan13Features, PHYSICAL_DEVICE_VULKAN_1_3_FEATURES,
                                           .dynamicRendering = VK_TRUE),
                             .queueCreateInfoCount = 1,
                             .pQueueCreateInfos = INFO(VkDeviceQueueCreateInfo, DEVICE_QUEUE_CREATE_INFO,
                                                       .queueCount = 1, .pQueuePriorities = &(float){1}),
                             .pEnabledFeatures = &(VkPhysicalDeviceFeatures){
                                .shaderStorageBufferArrayDynamicIndexing = VK_TRUE}),
                        NULL, &device));
   }
   return device;
}

/* A CPU device's first type of memory is visible to the host, and coherent. */
static VkDeviceMemory
allocate(VkDeviceSize size, void **mapped)
{
   VkDeviceMemory memory;
   VK(vkAllocateMemory(device, INFO(VkMemoryAllocateInfo, MEMORY_ALLOCATE_INFO, .allocationSize = size), NULL, &memory));
   VK(vkMapMemory(device, memory, 0, VK_WHOLE_SIZE, 0, mapped));
   return memory;
}

static VkBuffer
create_buffer(const void *bytes, size_t size)
{
   const VkBufferUsageFlags usage = VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT |
                                    VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_TEXEL_BUFFER_BIT;
   VkBuffer buffer;
   VkMemoryRequirements needs;
   void *mapped;
   VK(vkCreateBuffer(device, INFO(VkBufferCreateInfo, BUFFER_CREATE_INFO, .size = size, .usage = usage), NULL, &buffer));
   vkGetBufferMemoryRequirements(device, buffer, &needs);
   VK(vkBindBufferMemory(device, buffer, allocate(needs.size, &mapped), 0));
   memcpy(mapped, bytes, size);
   return buffer;
}

static VkPipelineShaderStageCreateInfo
load_stage(void *mem_ctx, const char *path, const VkSpecializationInfo *specialization,
           const nirlayout_interface **interface)
{
   static uint32_t words[4096];
   FILE *file = fopen(path, "rb");
   CHECK(file);
   size_t count = fread(words, sizeof(*words), ARRAY_SIZE(words), file);
   fclose(file);

   const nirlayout_spirv_options options = {.struct_size = sizeof(options), .specialization = specialization};
   const nirlayout_interface *reflected = nirlayout_interface_from_spirv(mem_ctx, words, count, &options);
   if (!reflected) {
      fprintf(stderr, "%s: %s\n", path, nirlayout_take_error());
      exit(1);
   }
   *interface = reflected;

   VkShaderModule module;
   VK(vkCreateShaderModule(
      device, INFO(VkShaderModuleCreateInfo, SHADER_MODULE_CREATE_INFO, .codeSize = 4 * count, .pCode = words), NULL, &module));
   return *INFO(VkPipelineShaderStageCreateInfo, PIPELINE_SHADER_STAGE_CREATE_INFO,
                .stage = 1u << reflected->shader->info.stage, .module = module, .pName = reflected->entry_point,
                .pSpecializationInfo = specialization);
}

static void
write_binding(VkDescriptorSet set, const VkDescriptorSetLayoutBinding *binding, const char *name)
{
   const VkDescriptorBufferInfo whole = {create_buffer(input_named(name), sizeof(inputs->values)), 0, VK_WHOLE_SIZE};
   VkBufferView view;
   VK(vkCreateBufferView(device,
                         INFO(VkBufferViewCreateInfo, BUFFER_VIEW_CREATE_INFO, .buffer = whole.buffer,
                              .format = VK_FORMAT_R32_SFLOAT, .range = VK_WHOLE_SIZE),
                         NULL, &view));
   for (uint32_t element = 0; element < binding->descriptorCount; element++) {
      vkUpdateDescriptorSets(device, 1,
                             INFO(VkWriteDescriptorSet, WRITE_DESCRIPTOR_SET, .dstSet = set, .dstBinding = binding->binding,
                                  .dstArrayElement = element, .descriptorCount = 1,
                                  .descriptorType = binding->descriptorType, .pBufferInfo = &whole,
                                  .pTexelBufferView = &view),
                             0, NULL);
   }
}

static VkDescriptorSet
create_set(const nirlayout_set_layout *from, VkDescriptorSetLayout *set_layout)
{
   VkDescriptorSetLayoutBinding bindings[MAX_BINDINGS];
   VkDescriptorPoolSize sizes[MAX_BINDINGS];
   VkDescriptorPool pool;
   VkDescriptorSet set;
   CHECK(from->binding_count <= MAX_BINDINGS);
   for (uint32_t i = 0; i < from->binding_count; i++) {
      memcpy(&bindings[i], &from->bindings[i], sizeof(*bindings));
      sizes[i] = (VkDescriptorPoolSize){bindings[i].descriptorType, bindings[i].descriptorCount};
   }
   VK(vkCreateDescriptorSetLayout(device,
                                  INFO(VkDescriptorSetLayoutCreateInfo, DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                       .bindingCount = from->binding_count, .pBindings = bindings),
                                  NULL, set_layout));
   VK(vkCreateDescriptorPool(device,
                             INFO(VkDescriptorPoolCreateInfo, DESCRIPTOR_POOL_CREATE_INFO, .maxSets = 1,
                                  .poolSizeCount = from->binding_count, .pPoolSizes = sizes),
                             NULL, &pool));
   VK(vkAllocateDescriptorSets(device,
                               INFO(VkDescriptorSetAllocateInfo, DESCRIPTOR_SET_ALLOCATE_INFO, .descriptorPool = pool,
                                    .descriptorSetCount = 1, .pSetLayouts = set_layout),
                               &set));
   for (uint32_t i = 0; i < from->binding_count; i++)
      write_binding(set, &bindings[i], from->sources[i]->variables[0]->name);
   return set;
}

static VkPipeline
create_pipeline(const VkPipelineShaderStageCreateInfo *stages, const nirlayout_pipeline_layout *layout, VkPipelineLayout handle)
{
   VkVertexInputAttributeDescription attributes[MAX_ATTRIBUTES];
   CHECK(layout->vertex_attribute_count <= MAX_ATTRIBUTES);
   for (uint32_t i = 0; i < layout->vertex_attribute_count; i++)
      memcpy(&attributes[i], &layout->vertex_attributes[i], sizeof(*attributes));

   const VkGraphicsPipelineCreateInfo *info = INFO(
      VkGraphicsPipelineCreateInfo, GRAPHICS_PIPELINE_CREATE_INFO,
      .pNext = INFO(VkPipelineRenderingCreateInfo, PIPELINE_RENDERING_CREATE_INFO, .colorAttachmentCount = 1,
                    .pColorAttachmentFormats = &FORMAT),
      .stageCount = STAGES, .pStages = stages, .layout = handle,
      .pVertexInputState = INFO(VkPipelineVertexInputStateCreateInfo, PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
                                .vertexBindingDescriptionCount = 1,
                                .pVertexBindingDescriptions = &(VkVertexInputBindingDescription){.stride = layout->vertex_stride},
                                .vertexAttributeDescriptionCount = layout->vertex_attribute_count,
                                .pVertexAttributeDescriptions = attributes),
      .pInputAssemblyState = INFO(VkPipelineInputAssemblyStateCreateInfo, PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
                                  .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP),
      .pViewportState = INFO(VkPipelineViewportStateCreateInfo, PIPELINE_VIEWPORT_STATE_CREATE_INFO, .viewportCount = 1,
                             .pViewports = &(VkViewport){.width = WIDTH, .height = 1}, .scissorCount = 1,
                             .pScissors = &(VkRect2D){.extent = {WIDTH, 1}}),
      .pRasterizationState = INFO(VkPipelineRasterizationStateCreateInfo, PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
                                  .lineWidth = 1),
      .pMultisampleState = INFO(VkPipelineMultisampleStateCreateInfo, PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
                                .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT),
      .pColorBlendState = INFO(VkPipelineColorBlendStateCreateInfo, PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                               .attachmentCount = 1,
                               .pAttachments = &(VkPipelineColorBlendAttachmentState){.colorWriteMask = 0xf}));
   VkPipeline pipeline;
   VK(vkCreateGraphicsPipelines(device, VK_NULL_HANDLE, 1, info, NULL, &pipeline));
   return pipeline;
}

/* Starts rendering to a cleared row of pixels, which the host can read at the address returned. */
static const void *
begin_rendering(VkCommandBuffer commands)
{
   const VkImageSubresourceRange all = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};
   VkImage image;
   VkImageView view;
   VkMemoryRequirements needs;
   void *pixels;
   VK(vkCreateImage(device,
                    INFO(VkImageCreateInfo, IMAGE_CREATE_INFO, .imageType = VK_IMAGE_TYPE_2D, .format = FORMAT,
                         .extent = {WIDTH, 1, 1}, .mipLevels = 1, .arrayLayers = 1, .samples = VK_SAMPLE_COUNT_1_BIT,
                         .tiling = VK_IMAGE_TILING_LINEAR, .usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT),
                    NULL, &image));
   vkGetImageMemoryRequirements(device, image, &needs);
   VK(vkBindImageMemory(device, image, allocate(needs.size, &pixels), 0));
   VK(vkCreateImageView(device,
                        INFO(VkImageViewCreateInfo, IMAGE_VIEW_CREATE_INFO, .image = image,
                             .viewType = VK_IMAGE_VIEW_TYPE_2D, .format = FORMAT, .subresourceRange = all),
                        NULL, &view));
   vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT, VK_PIPELINE_STAGE_ALL_GRAPHICS_BIT, 0, 0, NULL, 0, NULL, 1,
                        INFO(VkImageMemoryBarrier, IMAGE_MEMORY_BARRIER, .dstAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                             .newLayout = VK_IMAGE_LAYOUT_GENERAL, .image = image, .subresourceRange = all));
   vkCmdBeginRendering(commands, INFO(VkRenderingInfo, RENDERING_INFO, .renderArea.extent = {WIDTH, 1}, .layerCount = 1,
                                      .colorAttachmentCount = 1,
                                      .pColorAttachments = INFO(VkRenderingAttachmentInfo, RENDERING_ATTACHMENT_INFO,
                                                                .imageView = view, .imageLayout = VK_IMAGE_LAYOUT_GENERAL,
                                                                .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR)));
   return pixels;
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
         memcpy(bytes + block->offset, input_named(block->variable->name), block->size);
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
   VkPipelineLayout handle;
   CHECK(layout->set_count <= MAX_SETS);
   for (uint32_t i = 0; i < layout->set_count; i++)
      sets[i] = create_set(layout->sets[i], &set_layouts[i]);
   for (uint32_t i = 0; i < layout->push_constant_range_count; i++)
      memcpy(&ranges[i], &layout->push_constant_ranges[i], sizeof(*ranges));
   VK(vkCreatePipelineLayout(device,
                             INFO(VkPipelineLayoutCreateInfo, PIPELINE_LAYOUT_CREATE_INFO,
                                  .setLayoutCount = layout->set_count, .pSetLayouts = set_layouts,
                                  .pushConstantRangeCount = layout->push_constant_range_count,
                                  .pPushConstantRanges = ranges),
                             NULL, &handle));

   vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, create_pipeline(stages, layout, handle));
   vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, handle, 0, layout->set_count, sets, 0, NULL);
   vkCmdBindVertexBuffers(commands, 0, 1, &(VkBuffer){create_buffer(vertices, sizeof(vertices))}, &(VkDeviceSize){0});
   push_constants(commands, handle, ranges, layout->push_constant_range_count);
   vkCmdDraw(commands, ARRAY_SIZE(vertices), 1, 0, 0);
}

static const uint8_t *
draw(const VkPipelineShaderStageCreateInfo *stages, const nirlayout_pipeline_layout *layout)
{
   VkCommandPool pool;
   VkCommandBuffer commands;
   VkQueue queue;
   VK(vkCreateCommandPool(device, INFO(VkCommandPoolCreateInfo, COMMAND_POOL_CREATE_INFO, .queueFamilyIndex = 0), NULL, &pool));
   VK(vkAllocateCommandBuffers(
      device, INFO(VkCommandBufferAllocateInfo, COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = pool, .commandBufferCount = 1),
      &commands));
   VK(vkBeginCommandBuffer(commands, INFO(VkCommandBufferBeginInfo, COMMAND_BUFFER_BEGIN_INFO, .flags = 0)));
   const uint8_t *pixels = begin_rendering(commands);
   record_draw(commands, stages, layout);
   vkCmdEndRendering(commands);
   vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_GRAPHICS_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0, 1,
                        INFO(VkMemoryBarrier, MEMORY_BARRIER, .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                             .dstAccessMask = VK_ACCESS_HOST_READ_BIT),
                        0, NULL, 0, NULL);
   VK(vkEndCommandBuffer(commands));

   vkGetDeviceQueue(device, 0, 0, &queue);
   VK(vkQueueSubmit(queue, 1, INFO(VkSubmitInfo, SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands), VK_NULL_HANDLE));
   VK(vkQueueWaitIdle(queue));
   return pixels;
}

int
main(int argc, char **argv)
{
   CHECK(argc == 1 + STAGES);
   if (!create_device()) {
      printf("SKIPPED: Vulkan has no CPU device, such as lavapipe\n");
      return 77;
   }

   const VkSpecializationInfo specialization = {1, &(VkSpecializationMapEntry){7, 0, sizeof(int)}, sizeof(int), &(int){LAYERS}};
   VkPipelineShaderStageCreateInfo stages[STAGES];
   glsl_type_singleton_init_or_ref();
   void *mem_ctx = ralloc_context(NULL);
   for (unsigned i = 0; i < STAGES; i++)
      stages[i] = load_stage(mem_ctx, argv[1 + i], &specialization, &interfaces[i]);
   const nirlayout_pipeline_layout *layout = nirlayout_get_pipeline_layout(mem_ctx, interfaces, STAGES, NULL);
   if (!layout) {
      fprintf(stderr, "%s\n", nirlayout_take_error());
      return 1;
   }

   const uint8_t *pixels = draw(stages, layout);
   for (unsigned x = 0; x < WIDTH; x++)
      printf("pixel %u: %u %u %u %u\n", x, pixels[4 * x], pixels[4 * x + 1], pixels[4 * x + 2], pixels[4 * x + 3]);
   ralloc_free(mem_ctx);
   glsl_type_singleton_decref();
   CHECK(memcmp(pixels, expected, sizeof(expected)) == 0);
   return 0;
}
