#include "vulkan_draw.h"

#include "vulkan_setup.h"

#define EXTENSION(device, name) ((PFN_##name)vkGetDeviceProcAddr(device, #name))

static void
draw(VkDevice device, VkPipeline pipeline, VkBuffer buffer)
{
   const VkRenderingInfo no_attachments = {
      .sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
      .renderArea.extent = {1, 1},
      .layerCount = 1,
   };
   VkCommandPool pool;
   VkCommandBuffer commands = begin_commands(device, &pool);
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
   finish_commands(device, pool, commands);
}

static void
capture_draw(VkDevice device, VkPipeline pipeline, struct capture *result)
{
   const struct mapped_buffer target =
      create_mapped_buffer(device, sizeof(*result), VK_BUFFER_USAGE_TRANSFORM_FEEDBACK_BUFFER_BIT_EXT);
   struct capture *mapped = target.data;
   for (unsigned i = 0; i < CAPTURE_BUFFERS * CAPTURE_FLOATS; i++)
      mapped->buffers[i / CAPTURE_FLOATS][i % CAPTURE_FLOATS] = UNWRITTEN;

   draw(device, pipeline, target.buffer);
   *result = *mapped;

   vkDestroyBuffer(device, target.buffer, NULL);
   vkFreeMemory(device, target.memory, NULL);
}

void
draw_and_capture(const struct spirv *vertex, const struct spirv *geometry, struct capture *result)
{
   VkInstance instance = create_instance();
   VkDevice device = create_capturing_device(instance);
   VkPipelineLayout no_resources;
   VK(vkCreatePipelineLayout(device, &(VkPipelineLayoutCreateInfo){INFO(PIPELINE_LAYOUT)}, NULL, &no_resources));
   VkPipeline pipeline = create_point_pipeline(device, no_resources, vertex, geometry);

   capture_draw(device, pipeline, result);

   vkDestroyPipeline(device, pipeline, NULL);
   vkDestroyPipelineLayout(device, no_resources, NULL);
   vkDestroyDevice(device, NULL);
   vkDestroyInstance(instance, NULL);
}
