/* run_compute MODULE KINDS COUNT: runs one invocation on lavapipe, and prints COUNT integers.
 * KINDS has a u or an s for each uniform or storage buffer. The integers are in one more after those. */

#include "run_compute.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <vulkan/vulkan.h>

#define MAX_BUFFERS 16
#define BUFFER_SIZE 65536
#define REQUIRE(condition) ((condition) ? (void)0 : (fprintf(stderr, "failed: %s\n", #condition), exit(2)))
#define VK(call) REQUIRE((call) == VK_SUCCESS)

static VkPhysicalDevice find_lavapipe(void)
{
   VkApplicationInfo application = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_2};
   VkInstanceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, .pApplicationInfo = &application};
   VkInstance instance;
   VK(vkCreateInstance(&info, NULL, &instance));

   VkPhysicalDevice devices[16];
   uint32_t count = 16;
   VK(vkEnumeratePhysicalDevices(instance, &count, devices));
   for (uint32_t i = 0; i < count; i++) {
      VkPhysicalDeviceProperties properties;
      vkGetPhysicalDeviceProperties(devices[i], &properties);
      if (strstr(properties.deviceName, "llvmpipe"))
         return devices[i];
   }
   fputs("NOT RUN: this check needs lavapipe\n", stderr);
   exit(2);
}

/* With every feature that the driver has. */
static VkDevice create_device(VkPhysicalDevice physical)
{
   VkPhysicalDeviceVulkan12Features newer = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES};
   VkPhysicalDeviceVulkan11Features older = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES,
                                             .pNext = &newer};
   VkPhysicalDeviceFeatures2 features = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, .pNext = &older};
   vkGetPhysicalDeviceFeatures2(physical, &features);

   float priority = 1;
   VkDeviceQueueCreateInfo queue = {
      .sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, .queueCount = 1, .pQueuePriorities = &priority};
   VkDeviceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                              .pNext = &features,
                              .queueCreateInfoCount = 1,
                              .pQueueCreateInfos = &queue};
   VkDevice device;
   VK(vkCreateDevice(physical, &info, NULL, &device));
   return device;
}

/* Lavapipe's one memory type is coherent. What `fill` leaves alone is not a value that it writes. */
static VkBuffer create_buffer(VkDevice device, void **mapped)
{
   VkBufferCreateInfo info = {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                              .size = BUFFER_SIZE,
                              .usage = VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT};
   VkMemoryAllocateInfo allocation = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, .allocationSize = BUFFER_SIZE};
   VkBuffer buffer;
   VkDeviceMemory memory;
   VK(vkCreateBuffer(device, &info, NULL, &buffer));
   VK(vkAllocateMemory(device, &allocation, NULL, &memory));
   VK(vkBindBufferMemory(device, buffer, memory, 0));
   VK(vkMapMemory(device, memory, 0, BUFFER_SIZE, 0, mapped));
   memset(*mapped, 0xc5, BUFFER_SIZE);
   return buffer;
}

static VkPipeline create_pipeline(VkDevice device, VkPipelineLayout layout, const char *path)
{
   static uint32_t words[1 << 20];
   FILE *file = fopen(path, "rb");
   REQUIRE(file);
   VkShaderModuleCreateInfo module = {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                      .codeSize = fread(words, 1, sizeof(words), file),
                                      .pCode = words};
   REQUIRE(feof(file));
   fclose(file);

   VkComputePipelineCreateInfo info = {.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                       .stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                                                 .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                                                 .pName = "main"},
                                       .layout = layout};
   VkPipeline pipeline;
   VK(vkCreateShaderModule(device, &module, NULL, &info.stage.module));
   VK(vkCreateComputePipelines(device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline));
   return pipeline;
}

static VkDescriptorSet create_set(VkDevice device, const char *kinds, void **mapped, VkPipelineLayout *layout)
{
   uint32_t count = strlen(kinds) + 1;
   REQUIRE(count <= MAX_BUFFERS);
   VkDescriptorSetLayoutBinding bindings[MAX_BUFFERS];
   for (uint32_t i = 0; i < count; i++) {
      VkDescriptorType type = kinds[i] == 'u' ? VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER : VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
      bindings[i] = (VkDescriptorSetLayoutBinding){i, type, 1, VK_SHADER_STAGE_COMPUTE_BIT, NULL};
   }
   VkDescriptorSetLayoutCreateInfo set_info = {
      .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, .bindingCount = count, .pBindings = bindings};
   VkDescriptorSetLayout set_layout;
   VK(vkCreateDescriptorSetLayout(device, &set_info, NULL, &set_layout));
   VkPipelineLayoutCreateInfo layout_info = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, .setLayoutCount = 1, .pSetLayouts = &set_layout};
   VK(vkCreatePipelineLayout(device, &layout_info, NULL, layout));

   VkDescriptorPoolSize sizes[] = {{VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, count}, {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, count}};
   VkDescriptorPoolCreateInfo pool = {
      .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, .maxSets = 1, .poolSizeCount = 2, .pPoolSizes = sizes};
   VkDescriptorSetAllocateInfo allocation = {
      .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, .descriptorSetCount = 1, .pSetLayouts = &set_layout};
   VkDescriptorSet set;
   VK(vkCreateDescriptorPool(device, &pool, NULL, &allocation.descriptorPool));
   VK(vkAllocateDescriptorSets(device, &allocation, &set));

   for (uint32_t i = 0; i < count; i++) {
      VkDescriptorBufferInfo buffer = {create_buffer(device, &mapped[i]), 0, BUFFER_SIZE};
      VkWriteDescriptorSet write = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                    .dstSet = set,
                                    .dstBinding = i,
                                    .descriptorCount = 1,
                                    .descriptorType = bindings[i].descriptorType,
                                    .pBufferInfo = &buffer};
      vkUpdateDescriptorSets(device, 1, &write, 0, NULL);
   }
   return set;
}

static void dispatch(VkDevice device, VkPipeline pipeline, VkPipelineLayout layout, VkDescriptorSet set)
{
   VkCommandPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO};
   VkCommandBufferAllocateInfo allocation = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                             .commandBufferCount = 1};
   VkCommandBufferBeginInfo begin = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
   VkCommandBuffer commands;
   VK(vkCreateCommandPool(device, &pool, NULL, &allocation.commandPool));
   VK(vkAllocateCommandBuffers(device, &allocation, &commands));
   VK(vkBeginCommandBuffer(commands, &begin));
   vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
   vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, layout, 0, 1, &set, 0, NULL);
   vkCmdDispatch(commands, 1, 1, 1);
   VK(vkEndCommandBuffer(commands));

   VkSubmitInfo submit = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands};
   VkQueue queue;
   vkGetDeviceQueue(device, 0, 0, &queue);
   VK(vkQueueSubmit(queue, 1, &submit, VK_NULL_HANDLE));
   VK(vkQueueWaitIdle(queue));
}

int main(int argc, char **argv)
{
   REQUIRE(argc == 4 && atoi(argv[3]) <= BUFFER_SIZE / 4);
   VkDevice device = create_device(find_lavapipe());
   void *mapped[MAX_BUFFERS];
   VkPipelineLayout layout;
   VkDescriptorSet set = create_set(device, argv[2], mapped, &layout);
   fill(mapped);
   dispatch(device, create_pipeline(device, layout, argv[1]), layout, set);

   const int32_t *copies = mapped[strlen(argv[2])];
   for (int i = 0; i < atoi(argv[3]); i++)
      printf("%d\n", copies[i]);
   return 0;
}
