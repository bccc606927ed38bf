/* vulkan_compile SHADER.spv: makes a pipeline of one vertex or compute shader, and runs nothing. */
#include <string.h>
#include <vulkan/vulkan.h>

#include "common.h"

#define OK(call) REQUIRE((call) == VK_SUCCESS)
#define INFO(name) .sType = VK_STRUCTURE_TYPE_##name##_CREATE_INFO

static VkDevice
create_device(void)
{
   const VkApplicationInfo application = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_3};
   VkInstance instance;
   OK(vkCreateInstance(&(VkInstanceCreateInfo){INFO(INSTANCE), .pApplicationInfo = &application}, NULL, &instance));
   VkPhysicalDevice physical;
   uint32_t count = 1;
   REQUIRE(vkEnumeratePhysicalDevices(instance, &count, &physical) >= 0 && count == 1);

   VkPhysicalDeviceTransformFeedbackFeaturesEXT captures = {
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_TRANSFORM_FEEDBACK_FEATURES_EXT,
   };
   VkPhysicalDeviceFeatures2 features = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, .pNext = &captures};
   vkGetPhysicalDeviceFeatures2(physical, &features);
   const VkDeviceCreateInfo info = {
      INFO(DEVICE),
      .pNext = &features,
      .queueCreateInfoCount = 1,
      .pQueueCreateInfos = &(VkDeviceQueueCreateInfo){INFO(DEVICE_QUEUE), .queueCount = 1, .pQueuePriorities = &(float){1}},
      .enabledExtensionCount = 1,
      .ppEnabledExtensionNames = (const char *[]){VK_EXT_TRANSFORM_FEEDBACK_EXTENSION_NAME},
   };
   VkDevice device;
   OK(vkCreateDevice(physical, &info, NULL, &device));
   return device;
}

int
main(int argc, char **argv)
{
   REQUIRE(argc == 2);
   static struct spirv code;
   read_spirv(argv[1], &code);
   VkDevice device = create_device();

   const VkDescriptorSetLayoutBinding buffer = {0, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1, VK_SHADER_STAGE_ALL, NULL};
   const VkDescriptorSetLayoutCreateInfo set_info = {INFO(DESCRIPTOR_SET_LAYOUT), .bindingCount = 1, .pBindings = &buffer};
   VkDescriptorSetLayout set;
   OK(vkCreateDescriptorSetLayout(device, &set_info, NULL, &set));
   const VkPipelineLayoutCreateInfo layout_info = {INFO(PIPELINE_LAYOUT), .setLayoutCount = 1, .pSetLayouts = &set};
   VkPipelineLayout layout;
   OK(vkCreatePipelineLayout(device, &layout_info, NULL, &layout));

   const VkShaderModuleCreateInfo module = {INFO(SHADER_MODULE), .codeSize = code.size, .pCode = code.words};
   VkPipelineShaderStageCreateInfo stage = {INFO(PIPELINE_SHADER_STAGE), .stage = VK_SHADER_STAGE_VERTEX_BIT, .pName = "main"};
   OK(vkCreateShaderModule(device, &module, NULL, &stage.module));

   VkPipeline pipeline;
   if (strstr(argv[1], ".comp")) {
      stage.stage = VK_SHADER_STAGE_COMPUTE_BIT;
      const VkComputePipelineCreateInfo info = {INFO(COMPUTE_PIPELINE), .stage = stage, .layout = layout};
      OK(vkCreateComputePipelines(device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline));
      return 0;
   }
   const VkGraphicsPipelineCreateInfo info = {
      INFO(GRAPHICS_PIPELINE),
      .stageCount = 1,
      .pStages = &stage,
      .pVertexInputState = &(VkPipelineVertexInputStateCreateInfo){INFO(PIPELINE_VERTEX_INPUT_STATE)},
      .pInputAssemblyState = &(VkPipelineInputAssemblyStateCreateInfo){INFO(PIPELINE_INPUT_ASSEMBLY_STATE)},
      .pRasterizationState =
         &(VkPipelineRasterizationStateCreateInfo){INFO(PIPELINE_RASTERIZATION_STATE), .rasterizerDiscardEnable = true, .lineWidth = 1},
      .layout = layout,
   };
   OK(vkCreateGraphicsPipelines(device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline));
}
