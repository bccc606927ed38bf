/* vulkan_compile SHADER.spv: makes a pipeline of one vertex or compute shader, and runs nothing. */
#include "vulkan_setup.h"

int
main(int argc, char **argv)
{
   REQUIRE(argc == 2);
   static struct spirv code;
   read_spirv(argv[1], &code);
   VkDevice device = create_capturing_device(create_instance());

   const VkDescriptorSetLayoutBinding buffer = {0, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1, VK_SHADER_STAGE_ALL, NULL};
   VkDescriptorSetLayout set;
   VkPipelineLayout layout = create_layout(device, &buffer, 1, &set);
   if (strstr(argv[1], ".comp"))
      create_compute_pipeline(device, layout, &code);
   else
      create_point_pipeline(device, layout, &code, NULL);
}
