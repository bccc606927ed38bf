/* The Vulkan calls that every check's program makes on its way to a pipeline. */
#pragma once

#include <string.h>
#include <vulkan/vulkan.h>

#include "common.h"

#define VK(call) REQUIRE((call) == VK_SUCCESS)
#define INFO(name) .sType = VK_STRUCTURE_TYPE_##name##_CREATE_INFO

static inline VkInstance
create_instance(void)
{
   const VkApplicationInfo application = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_3};
   VkInstance instance;
   VK(vkCreateInstance(&(VkInstanceCreateInfo){INFO(INSTANCE), .pApplicationInfo = &application}, NULL, &instance));
   return instance;
}

/* Opens the first device whose name contains `name`, with all of its features. `more_features` is a chain of
 * further feature structs, and `extension` may be NULL. */
static inline VkDevice
create_device(VkInstance instance, const char *name, void *more_features, const char *extension)
{
   VkPhysicalDevice devices[16];
   uint32_t count = COUNT_OF(devices), index = 0;
   VK(vkEnumeratePhysicalDevices(instance, &count, devices));
   for (;; index++) {
      REQUIRE(index < count);
      VkPhysicalDeviceProperties properties;
      vkGetPhysicalDeviceProperties(devices[index], &properties);
      if (strstr(properties.deviceName, name))
         break;
   }

   VkPhysicalDeviceFeatures2 features = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, .pNext = more_features};
   vkGetPhysicalDeviceFeatures2(devices[index], &features);
   const VkDeviceCreateInfo info = {
      INFO(DEVICE),
      .pNext = &features,
      .queueCreateInfoCount = 1,
      .pQueueCreateInfos = &(VkDeviceQueueCreateInfo){INFO(DEVICE_QUEUE), .queueCount = 1, .pQueuePriorities = &(float){1}},
      .enabledExtensionCount = extension != NULL,
      .ppEnabledExtensionNames = &extension,
   };
   VkDevice device;
   VK(vkCreateDevice(devices[index], &info, NULL, &device));
   return device;
}

/* A device that can capture with transform feedback, and draw without a render pass. */
static inline VkDevice
create_capturing_device(VkInstance instance)
{
   VkPhysicalDeviceDynamicRenderingFeatures rendering = {
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DYNAMIC_RENDERING_FEATURES,
   };
   VkPhysicalDeviceTransformFeedbackFeaturesEXT feedback = {
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_TRANSFORM_FEEDBACK_FEATURES_EXT,
      .pNext = &rendering,
   };
   return create_device(instance, "", &feedback, VK_EXT_TRANSFORM_FEEDBACK_EXTENSION_NAME);
}

static inline VkPipelineShaderStageCreateInfo
create_stage(VkDevice device, VkShaderStageFlagBits kind, const struct spirv *module)
{
   const VkShaderModuleCreateInfo info = {INFO(SHADER_MODULE), .codeSize = module->size, .pCode = module->words};
   VkPipelineShaderStageCreateInfo stage = {INFO(PIPELINE_SHADER_STAGE), .stage = kind, .pName = "main"};
   VK(vkCreateShaderModule(device, &info, NULL, &stage.module));
   return stage;
}

/* The layout of a pipeline with one descriptor set, whose own layout goes to `set`. */
static inline VkPipelineLayout
create_layout(VkDevice device, const VkDescriptorSetLayoutBinding *bindings, uint32_t count, VkDescriptorSetLayout *set)
{
   const VkDescriptorSetLayoutCreateInfo set_info = {INFO(DESCRIPTOR_SET_LAYOUT), .bindingCount = count, .pBindings = bindings};
   VK(vkCreateDescriptorSetLayout(device, &set_info, NULL, set));
   const VkPipelineLayoutCreateInfo info = {INFO(PIPELINE_LAYOUT), .setLayoutCount = 1, .pSetLayouts = set};
   VkPipelineLayout layout;
   VK(vkCreatePipelineLayout(device, &info, NULL, &layout));
   return layout;
}

static inline VkPipeline
create_compute_pipeline(VkDevice device, VkPipelineLayout layout, const struct spirv *module)
{
   const VkComputePipelineCreateInfo info = {
      INFO(COMPUTE_PIPELINE),
      .stage = create_stage(device, VK_SHADER_STAGE_COMPUTE_BIT, module),
      .layout = layout,
   };
   VkPipeline pipeline;
   VK(vkCreateComputePipelines(device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline));
   vkDestroyShaderModule(device, info.stage.module, NULL);
   return pipeline;
}

/* A pipeline that draws points and rasterises nothing. `geometry` may be NULL. */
static inline VkPipeline
create_point_pipeline(VkDevice device, VkPipelineLayout layout, const struct spirv *vertex, const struct spirv *geometry)
{
   VkPipelineShaderStageCreateInfo stages[2] = {create_stage(device, VK_SHADER_STAGE_VERTEX_BIT, vertex)};
   if (geometry)
      stages[1] = create_stage(device, VK_SHADER_STAGE_GEOMETRY_BIT, geometry);

   const VkGraphicsPipelineCreateInfo info = {
      INFO(GRAPHICS_PIPELINE),
      .stageCount = geometry ? 2 : 1,
      .pStages = stages,
      .pVertexInputState = &(VkPipelineVertexInputStateCreateInfo){INFO(PIPELINE_VERTEX_INPUT_STATE)},
      .pInputAssemblyState = &(VkPipelineInputAssemblyStateCreateInfo){
         INFO(PIPELINE_INPUT_ASSEMBLY_STATE),
         .topology = VK_PRIMITIVE_TOPOLOGY_POINT_LIST,
      },
      .pRasterizationState = &(VkPipelineRasterizationStateCreateInfo){
         INFO(PIPELINE_RASTERIZATION_STATE),
         .rasterizerDiscardEnable = VK_TRUE,
         .lineWidth = 1,
      },
      .layout = layout,
   };
   VkPipeline pipeline;
   VK(vkCreateGraphicsPipelines(device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline));
   for (uint32_t i = 0; i < info.stageCount; i++)
      vkDestroyShaderModule(device, stages[i].module, NULL);
   return pipeline;
}

struct mapped_buffer {
   VkBuffer buffer;
   VkDeviceMemory memory;
   void *data;
};

/* For lavapipe, whose one memory type is visible to the host and coherent. */
static inline struct mapped_buffer
create_mapped_buffer(VkDevice device, VkDeviceSize size, VkBufferUsageFlags usage)
{
   const VkMemoryAllocateInfo allocation = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, .allocationSize = size};
   struct mapped_buffer made;
   VK(vkCreateBuffer(device, &(VkBufferCreateInfo){INFO(BUFFER), .size = size, .usage = usage}, NULL, &made.buffer));
   VK(vkAllocateMemory(device, &allocation, NULL, &made.memory));
   VK(vkBindBufferMemory(device, made.buffer, made.memory, 0));
   VK(vkMapMemory(device, made.memory, 0, VK_WHOLE_SIZE, 0, &made.data));
   return made;
}

/* Starts a command buffer in a pool of its own, which goes to `pool`. */
static inline VkCommandBuffer
begin_commands(VkDevice device, VkCommandPool *pool)
{
   VK(vkCreateCommandPool(device, &(VkCommandPoolCreateInfo){INFO(COMMAND_POOL)}, NULL, pool));
   const VkCommandBufferAllocateInfo allocation = {
      .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
      .commandPool = *pool,
      .commandBufferCount = 1,
   };
   VkCommandBuffer commands;
   VK(vkAllocateCommandBuffers(device, &allocation, &commands));
   VK(vkBeginCommandBuffer(commands, &(VkCommandBufferBeginInfo){.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO}));
   return commands;
}

/* Runs the commands to their end, and destroys their pool. */
static inline void
finish_commands(VkDevice device, VkCommandPool pool, VkCommandBuffer commands)
{
   VK(vkEndCommandBuffer(commands));
   const VkSubmitInfo submission = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands};
   VkQueue queue;
   vkGetDeviceQueue(device, 0, 0, &queue);
   VK(vkQueueSubmit(queue, 1, &submission, VK_NULL_HANDLE));
   VK(vkQueueWaitIdle(queue));
   vkDestroyCommandPool(device, pool, NULL);
}
