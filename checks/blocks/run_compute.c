/* run_compute MODULE KINDS COUNT: runs one invocation on lavapipe, and prints COUNT integers.
 * KINDS has a u or an s for each uniform or storage buffer. The integers are in one more after those. */
#include "run_compute.h"

#define MOST_SPIRV_WORDS (1 << 20)
#include "vulkan_setup.h"

#define MAX_BUFFERS 16
#define BUFFER_SIZE 65536
/* What `fill` leaves alone must not look like a value that it writes. */
#define UNWRITTEN_BYTE 0xc5

static VkDevice
open_lavapipe(void)
{
   VkPhysicalDeviceVulkan12Features newer = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES};
   VkPhysicalDeviceVulkan11Features older = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES, .pNext = &newer};
   return create_device(create_instance(), "llvmpipe", &older, NULL);
}

static VkDescriptorSet
create_set(VkDevice device, const char *kinds, void **mapped, VkPipelineLayout *layout)
{
   uint32_t count = strlen(kinds) + 1;
   REQUIRE(count <= MAX_BUFFERS);
   VkDescriptorSetLayoutBinding bindings[MAX_BUFFERS];
   for (uint32_t i = 0; i < count; i++) {
      VkDescriptorType type = kinds[i] == 'u' ? VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER : VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
      bindings[i] = (VkDescriptorSetLayoutBinding){i, type, 1, VK_SHADER_STAGE_COMPUTE_BIT, NULL};
   }
   VkDescriptorSetLayout set_layout;
   *layout = create_layout(device, bindings, count, &set_layout);

   VkDescriptorPoolSize sizes[] = {{VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, count}, {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, count}};
   VkDescriptorPoolCreateInfo pool = {INFO(DESCRIPTOR_POOL), .maxSets = 1, .poolSizeCount = 2, .pPoolSizes = sizes};
   VkDescriptorSetAllocateInfo allocation = {
      .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
      .descriptorSetCount = 1,
      .pSetLayouts = &set_layout,
   };
   VkDescriptorSet set;
   VK(vkCreateDescriptorPool(device, &pool, NULL, &allocation.descriptorPool));
   VK(vkAllocateDescriptorSets(device, &allocation, &set));

   for (uint32_t i = 0; i < count; i++) {
      const struct mapped_buffer made =
         create_mapped_buffer(device, BUFFER_SIZE, VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT);
      mapped[i] = memset(made.data, UNWRITTEN_BYTE, BUFFER_SIZE);
      const VkWriteDescriptorSet write = {
         .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
         .dstSet = set,
         .dstBinding = i,
         .descriptorCount = 1,
         .descriptorType = bindings[i].descriptorType,
         .pBufferInfo = &(VkDescriptorBufferInfo){made.buffer, 0, BUFFER_SIZE},
      };
      vkUpdateDescriptorSets(device, 1, &write, 0, NULL);
   }
   return set;
}

int
main(int argc, char **argv)
{
   REQUIRE(argc == 4 && atoi(argv[3]) <= BUFFER_SIZE / 4);
   static struct spirv module;
   read_spirv(argv[1], &module);
   VkDevice device = open_lavapipe();
   void *mapped[MAX_BUFFERS];
   VkPipelineLayout layout;
   VkDescriptorSet set = create_set(device, argv[2], mapped, &layout);
   fill(mapped);

   VkCommandPool pool;
   VkCommandBuffer commands = begin_commands(device, &pool);
   vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, create_compute_pipeline(device, layout, &module));
   vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, layout, 0, 1, &set, 0, NULL);
   vkCmdDispatch(commands, 1, 1, 1);
   finish_commands(device, pool, commands);

   const int32_t *copies = mapped[strlen(argv[2])];
   for (int i = 0; i < atoi(argv[3]); i++)
      printf("%d\n", copies[i]);
}
