#include "vulkan_draw.h"

#include <vulkan/vulkan.h>

#define VK(call) REQUIRE((call) == VK_SUCCESS)
#define EXTENSION(device, name) ((PFN_##name)vkGetDeviceProcAddr(device, #name))

static VkDevice
create_device(VkInstance instance)
{
   VkPhysicalDevice only_device;
   VK(vkEnumeratePhysicalDevices(instance, &(uint32_t){1}, &only_device));

   VkPhysicalDeviceDynamicRenderingFeatures rendering = {
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DYNAMIC_RENDERING_FEATURES,
      .dynamicRendering = VK_TRUE,
   };
   const VkPhysicalDeviceTransformFeedbackFeaturesEXT feedback = {
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_TRANSFORM_FEEDBACK_FEATURES_EXT,
      .pNext = &rendering,
      .transformFeedback = VK_TRUE,
      .geometryStreams = VK_TRUE,
   };
   const VkDeviceCreateInfo info = {
      .sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
      .pNext = &feedback,
      .queueCreateInfoCount = 1,
      .pQueueCreateInfos = &(VkDeviceQueueCreateInfo){
         .sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
         .queueCount = 1,
         .pQueuePriorities = &(float){1},
      },
      .enabledExtensionCount = 1,
      .ppEnabledExtensionNames = &(const char *){VK_EXT_TRANSFORM_FEEDBACK_EXTENSION_NAME},
      .pEnabledFeatures = &(VkPhysicalDeviceFeatures){.geometryShader = VK_TRUE, .shaderFloat64 = VK_TRUE},
   };
   VkDevice device;
   VK(vkCreateDevice(only_device, &info, NULL, &device));
   return device;
}

static VkPipelineShaderStageCreateInfo
create_stage(VkDevice device, VkShaderStageFlagBits kind, const struct spirv *module)
{
   const VkShaderModuleCreateInfo info = {
      .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
      .codeSize = module->size,
      .pCode = module->words,
   };
   VkPipelineShaderStageCreateInfo stage = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
      .stage = kind,
      .pName = "main",
   };
   VK(vkCreateShaderModule(device, &info, NULL, &stage.module));
   return stage;
}

static VkPipeline
create_pipeline(VkDevice device, const struct spirv *vertex, const struct spirv *geometry)
{
   VkPipelineShaderStageCreateInfo stages[2] = {create_stage(device, VK_SHADER_STAGE_VERTEX_BIT, vertex)};
   if (geometry)
      stages[1] = create_stage(device, VK_SHADER_STAGE_GEOMETRY_BIT, geometry);

   VkGraphicsPipelineCreateInfo info = {
      .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
      .stageCount = geometry ? 2 : 1,
      .pStages = stages,
      .pVertexInputState = &(VkPipelineVertexInputStateCreateInfo){
         .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
      },
      .pInputAssemblyState = &(VkPipelineInputAssemblyStateCreateInfo){
         .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
         .topology = VK_PRIMITIVE_TOPOLOGY_POINT_LIST,
      },
      .pRasterizationState = &(VkPipelineRasterizationStateCreateInfo){
         .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
         .rasterizerDiscardEnable = VK_TRUE,
         .lineWidth = 1,
      },
   };
   const VkPipelineLayoutCreateInfo no_resources = {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO};
   VK(vkCreatePipelineLayout(device, &no_resources, NULL, &info.layout));
   VkPipeline pipeline;
   VK(vkCreateGraphicsPipelines(device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline));

   vkDestroyPipelineLayout(device, info.layout, NULL);
   for (uint32_t i = 0; i < info.stageCount; i++)
      vkDestroyShaderModule(device, stages[i].module, NULL);
   return pipeline;
}

static void
record_draw(VkDevice device, VkCommandBuffer commands, VkPipeline pipeline, VkBuffer buffer)
{
   const VkRenderingInfo no_attachments = {
      .sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
      .renderArea.extent = {1, 1},
      .layerCount = 1,
   };
   VK(vkBeginCommandBuffer(commands, &(VkCommandBufferBeginInfo){.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO}));
   vkCmdBeginRendering(commands, &no_attachments);
   vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
   for (uint32_t i = 0; i < CAPTURE_BUFFERS; i++) {
      const VkDeviceSize size = CAPTURE_FLOATS * sizeof(float), offset = i * size;
      EXTENSION(device, vkCmdBindTransformFeedbackBuffersEXT)(commands, i, 1, &buffer, &offset, &size);
   }
   EXTENSION(device, vkCmdBeginTransformFeedbackEXT)(commands, 0, 0, NULL, NULL);
   vkCmdDraw(commands, DRAWN_POINTS, 1, 0, 0);
   EXTENSION(device, vkCmdEndTransformFeedbackEXT)(commands, 0, 0, NULL, NULL);
   vkCmdEndRendering(commands);
   VK(vkEndCommandBuffer(commands));
}

static void
submit_draw(VkDevice device, VkPipeline pipeline, VkBuffer buffer)
{
   VkCommandBufferAllocateInfo allocation = {
      .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
      .commandBufferCount = 1,
   };
   const VkCommandPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO};
   VK(vkCreateCommandPool(device, &pool, NULL, &allocation.commandPool));
   VkCommandBuffer commands;
   VK(vkAllocateCommandBuffers(device, &allocation, &commands));
   record_draw(device, commands, pipeline, buffer);

   const VkSubmitInfo submission = {
      .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
      .commandBufferCount = 1,
      .pCommandBuffers = &commands,
   };
   VkQueue queue;
   vkGetDeviceQueue(device, 0, 0, &queue);
   VK(vkQueueSubmit(queue, 1, &submission, VK_NULL_HANDLE));
   VK(vkQueueWaitIdle(queue));
   vkDestroyCommandPool(device, allocation.commandPool, NULL);
}

static void
capture_draw(VkDevice device, VkPipeline pipeline, struct capture *result)
{
   const VkBufferCreateInfo buffer_info = {
      .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
      .size = sizeof(*result),
      .usage = VK_BUFFER_USAGE_TRANSFORM_FEEDBACK_BUFFER_BIT_EXT,
   };
   /* Lavapipe has one memory type, which is visible to the host and coherent. */
   const VkMemoryAllocateInfo memory_info = {
      .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
      .allocationSize = sizeof(*result),
   };
   VkBuffer buffer;
   VkDeviceMemory memory;
   struct capture *mapped;
   VK(vkCreateBuffer(device, &buffer_info, NULL, &buffer));
   VK(vkAllocateMemory(device, &memory_info, NULL, &memory));
   VK(vkBindBufferMemory(device, buffer, memory, 0));
   VK(vkMapMemory(device, memory, 0, VK_WHOLE_SIZE, 0, (void **)&mapped));
   for (unsigned i = 0; i < CAPTURE_BUFFERS * CAPTURE_FLOATS; i++)
      mapped->buffers[i / CAPTURE_FLOATS][i % CAPTURE_FLOATS] = UNWRITTEN;

   submit_draw(device, pipeline, buffer);
   *result = *mapped;

   vkDestroyBuffer(device, buffer, NULL);
   vkFreeMemory(device, memory, NULL);
}

void
draw_and_capture(const struct spirv *vertex, const struct spirv *geometry, struct capture *result)
{
   const VkInstanceCreateInfo info = {
      .sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
      .pApplicationInfo = &(VkApplicationInfo){.apiVersion = VK_API_VERSION_1_3},
   };
   VkInstance instance;
   VK(vkCreateInstance(&info, NULL, &instance));
   VkDevice device = create_device(instance);
   VkPipeline pipeline = create_pipeline(device, vertex, geometry);

   capture_draw(device, pipeline, result);

   vkDestroyPipeline(device, pipeline, NULL);
   vkDestroyDevice(device, NULL);
   vkDestroyInstance(instance, NULL);
}
