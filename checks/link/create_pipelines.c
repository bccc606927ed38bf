/* create_pipelines JOBS: creates pipelines on lavapipe, under Khronos's validation layer.
 *
 * JOBS is a list of words. These records describe a pipeline, with Vulkan's numbers:
 *    stage FLAG PATH ENTRY_POINT          range FLAGS OFFSET SIZE
 *    binding SET BINDING TYPE COUNT FLAGS attribute LOCATION FORMAT
 * Then `create TOPOLOGY HAS_MAINTENANCE4 COMPILES` prints `error VUID TEXT` for each of the layer's
 * errors, and `done RESULT`. The layer keeps a call with an error from the driver. */
#include "validated_device.h"

enum { MAX_SETS = 32, MAX_ITEMS = 256, ATTACHMENTS = 8 };

struct job {
   VkPipelineShaderStageCreateInfo stages[MAX_ITEMS];
   char paths[MAX_ITEMS][1024], entry_points[MAX_ITEMS][256];
   VkDescriptorSetLayoutBinding bindings[MAX_SETS][MAX_ITEMS];
   VkPushConstantRange ranges[MAX_ITEMS];
   VkVertexInputAttributeDescription attributes[MAX_ITEMS];
   uint32_t stage_count, set_count, binding_counts[MAX_SETS], range_count, attribute_count;
   VkShaderStageFlags stage_flags;
};

static VkShaderModule
load_module(VkDevice device, const char *path)
{
   static struct spirv code;
   read_spirv(path, &code);
   VkShaderModule module = VK_NULL_HANDLE;
   vkCreateShaderModule(device, &(VkShaderModuleCreateInfo){INFO(SHADER_MODULE), .codeSize = code.size, .pCode = code.words},
                        NULL, &module);
   return module;
}

/* Pushes each range whole, as its own stages. */
static void
push_ranges(VkDevice device, const struct job *job, VkPipelineLayout layout)
{
   static const char zeros[4096];
   VkCommandPool pool;
   VkCommandBuffer commands = begin_commands(device, &pool);
   for (const VkPushConstantRange *range = job->ranges; range < job->ranges + job->range_count; range++)
      vkCmdPushConstants(commands, layout, range->stageFlags, range->offset, range->size, zeros);
   vkDestroyCommandPool(device, pool, NULL);
}

static VkResult
create_graphics(VkDevice device, const struct job *job, VkPipelineLayout layout, VkPipelineCreateFlags flags,
                VkPrimitiveTopology topology, VkPipeline *pipeline)
{
   static const VkPipelineColorBlendAttachmentState blending[ATTACHMENTS];
   VkFormat formats[ATTACHMENTS];
   for (unsigned i = 0; i < ATTACHMENTS; i++)
      formats[i] = VK_FORMAT_R8G8B8A8_UNORM;
   const VkGraphicsPipelineCreateInfo *info = STRUCT(
      VkGraphicsPipelineCreateInfo, GRAPHICS_PIPELINE_CREATE_INFO,
      .pNext = STRUCT(VkPipelineRenderingCreateInfo, PIPELINE_RENDERING_CREATE_INFO, .colorAttachmentCount = ATTACHMENTS,
                    .pColorAttachmentFormats = formats),
      .flags = flags, .stageCount = job->stage_count, .pStages = job->stages, .layout = layout,
      .pVertexInputState = STRUCT(VkPipelineVertexInputStateCreateInfo, PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
                                .vertexBindingDescriptionCount = 1,
                                .pVertexBindingDescriptions = &(VkVertexInputBindingDescription){.stride = 32},
                                .vertexAttributeDescriptionCount = job->attribute_count,
                                .pVertexAttributeDescriptions = job->attributes),
      .pInputAssemblyState = STRUCT(VkPipelineInputAssemblyStateCreateInfo, PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
                                  .topology = topology),
      .pTessellationState = STRUCT(VkPipelineTessellationStateCreateInfo, PIPELINE_TESSELLATION_STATE_CREATE_INFO,
                                 .patchControlPoints = 3),
      .pViewportState = STRUCT(VkPipelineViewportStateCreateInfo, PIPELINE_VIEWPORT_STATE_CREATE_INFO, .viewportCount = 1,
                             .pViewports = &(VkViewport){.width = 1, .height = 1}, .scissorCount = 1,
                             .pScissors = &(VkRect2D){.extent = {1, 1}}),
      .pRasterizationState = STRUCT(VkPipelineRasterizationStateCreateInfo, PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
                                  .lineWidth = 1),
      .pMultisampleState = STRUCT(VkPipelineMultisampleStateCreateInfo, PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
                                .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT),
      .pColorBlendState = STRUCT(VkPipelineColorBlendStateCreateInfo, PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                               .attachmentCount = ATTACHMENTS, .pAttachments = blending));
   return vkCreateGraphicsPipelines(device, VK_NULL_HANDLE, 1, info, NULL, pipeline);
}

/* Each stage is a group of its own. */
static VkResult
create_ray_tracing(VkDevice device, const struct job *job, VkPipelineLayout layout, VkPipelineCreateFlags flags,
                   VkPipeline *pipeline)
{
   VkRayTracingShaderGroupCreateInfoKHR groups[MAX_ITEMS];
   for (uint32_t i = 0; i < job->stage_count; i++) {
      const VkShaderStageFlagBits stage = job->stages[i].stage;
      const bool is_general =
         stage & (VK_SHADER_STAGE_RAYGEN_BIT_KHR | VK_SHADER_STAGE_MISS_BIT_KHR | VK_SHADER_STAGE_CALLABLE_BIT_KHR);
      const bool intersects = stage == VK_SHADER_STAGE_INTERSECTION_BIT_KHR;
      groups[i] = *STRUCT(VkRayTracingShaderGroupCreateInfoKHR, RAY_TRACING_SHADER_GROUP_CREATE_INFO_KHR,
                        .type = is_general   ? VK_RAY_TRACING_SHADER_GROUP_TYPE_GENERAL_KHR
                                : intersects ? VK_RAY_TRACING_SHADER_GROUP_TYPE_PROCEDURAL_HIT_GROUP_KHR
                                             : VK_RAY_TRACING_SHADER_GROUP_TYPE_TRIANGLES_HIT_GROUP_KHR,
                        .generalShader = is_general ? i : VK_SHADER_UNUSED_KHR,
                        .closestHitShader = stage == VK_SHADER_STAGE_CLOSEST_HIT_BIT_KHR ? i : VK_SHADER_UNUSED_KHR,
                        .anyHitShader = stage == VK_SHADER_STAGE_ANY_HIT_BIT_KHR ? i : VK_SHADER_UNUSED_KHR,
                        .intersectionShader = intersects ? i : VK_SHADER_UNUSED_KHR);
   }
   PFN_vkCreateRayTracingPipelinesKHR create =
      (PFN_vkCreateRayTracingPipelinesKHR)vkGetDeviceProcAddr(device, "vkCreateRayTracingPipelinesKHR");
   return create(device, VK_NULL_HANDLE, VK_NULL_HANDLE, 1,
                 STRUCT(VkRayTracingPipelineCreateInfoKHR, RAY_TRACING_PIPELINE_CREATE_INFO_KHR, .flags = flags,
                      .stageCount = job->stage_count, .pStages = job->stages, .groupCount = job->stage_count,
                      .pGroups = groups, .maxPipelineRayRecursionDepth = 1, .layout = layout),
                 NULL, pipeline);
}

static VkResult
create_pipeline(VkDevice device, const struct job *job, VkPipelineLayout layout, VkPipelineCreateFlags flags,
                VkPrimitiveTopology topology)
{
   VkPipeline pipeline = VK_NULL_HANDLE;
   VkResult result;
   if (job->stage_flags == VK_SHADER_STAGE_COMPUTE_BIT) {
      result = vkCreateComputePipelines(device, VK_NULL_HANDLE, 1,
                                        STRUCT(VkComputePipelineCreateInfo, COMPUTE_PIPELINE_CREATE_INFO, .flags = flags,
                                             .stage = job->stages[0], .layout = layout),
                                        NULL, &pipeline);
   } else if (job->stage_flags & VK_SHADER_STAGE_RAYGEN_BIT_KHR) {
      result = create_ray_tracing(device, job, layout, flags, &pipeline);
   } else {
      result = create_graphics(device, job, layout, flags, topology, &pipeline);
   }
   vkDestroyPipeline(device, pipeline, NULL);
   return result;
}

static VkResult
run_job(VkDevice device, struct job *job, VkPipelineCreateFlags flags, VkPrimitiveTopology topology)
{
   VkDescriptorSetLayout sets[MAX_SETS] = {0};
   VkPipelineLayout layout = VK_NULL_HANDLE;
   has_error = false;
   for (uint32_t i = 0; i < job->stage_count; i++)
      job->stages[i].module = load_module(device, job->paths[i]);
   for (uint32_t i = 0; i < job->set_count; i++) {
      vkCreateDescriptorSetLayout(device,
                                  STRUCT(VkDescriptorSetLayoutCreateInfo, DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                       .bindingCount = job->binding_counts[i], .pBindings = job->bindings[i]),
                                  NULL, &sets[i]);
   }
   if (!has_error) {
      vkCreatePipelineLayout(device,
                             STRUCT(VkPipelineLayoutCreateInfo, PIPELINE_LAYOUT_CREATE_INFO, .setLayoutCount = job->set_count,
                                  .pSetLayouts = sets, .pushConstantRangeCount = job->range_count,
                                  .pPushConstantRanges = job->ranges),
                             NULL, &layout);
   }
   if (!has_error)
      push_ranges(device, job, layout);
   VkResult result = has_error ? VK_ERROR_VALIDATION_FAILED_EXT : create_pipeline(device, job, layout, flags, topology);

   vkDestroyPipelineLayout(device, layout, NULL);
   for (uint32_t i = 0; i < job->set_count; i++)
      vkDestroyDescriptorSetLayout(device, sets[i], NULL);
   for (uint32_t i = 0; i < job->stage_count; i++)
      vkDestroyShaderModule(device, job->stages[i].module, NULL);
   return result;
}

static uint32_t
number(FILE *jobs)
{
   uint32_t value;
   REQUIRE(fscanf(jobs, "%u", &value) == 1);
   return value;
}

static void
read_record(FILE *jobs, const char *kind, struct job *job)
{
   if (!strcmp(kind, "stage")) {
      const uint32_t i = job->stage_count++, flag = number(jobs);
      REQUIRE(i < MAX_ITEMS && fscanf(jobs, "%1023s %255s", job->paths[i], job->entry_points[i]) == 2);
      job->stages[i] = *STRUCT(VkPipelineShaderStageCreateInfo, PIPELINE_SHADER_STAGE_CREATE_INFO, .stage = flag,
                             .pName = job->entry_points[i]);
      job->stage_flags |= flag;
   } else if (!strcmp(kind, "binding")) {
      const uint32_t set = number(jobs);
      REQUIRE(set < MAX_SETS && job->binding_counts[set] < MAX_ITEMS);
      job->set_count = set < job->set_count ? job->set_count : set + 1;
      VkDescriptorSetLayoutBinding *binding = &job->bindings[set][job->binding_counts[set]++];
      binding->binding = number(jobs);
      binding->descriptorType = number(jobs);
      binding->descriptorCount = number(jobs);
      binding->stageFlags = number(jobs);
   } else if (!strcmp(kind, "range")) {
      REQUIRE(job->range_count < MAX_ITEMS);
      VkPushConstantRange *range = &job->ranges[job->range_count++];
      range->stageFlags = number(jobs);
      range->offset = number(jobs);
      range->size = number(jobs);
   } else {
      REQUIRE(!strcmp(kind, "attribute") && job->attribute_count < MAX_ITEMS);
      VkVertexInputAttributeDescription *attribute = &job->attributes[job->attribute_count++];
      attribute->location = number(jobs);
      attribute->format = number(jobs);
   }
}

int
main(int argc, char **argv)
{
   REQUIRE(argc == 2);
   FILE *jobs = fopen(argv[1], "r");
   REQUIRE(jobs);
   const VkPhysicalDevice driver = open_driver();
   const VkDevice devices[] = {create_full_device(driver, false), create_full_device(driver, true)};

   static struct job job;
   for (char kind[16]; fscanf(jobs, "%15s", kind) == 1;) {
      if (strcmp(kind, "create")) {
         read_record(jobs, kind, &job);
         continue;
      }
      const VkPrimitiveTopology topology = number(jobs);
      const VkDevice device = devices[number(jobs) != 0];
      const VkPipelineCreateFlags flags = number(jobs) ? 0 : VK_PIPELINE_CREATE_FAIL_ON_PIPELINE_COMPILE_REQUIRED_BIT;
      printf("done %d\n", run_job(device, &job, flags, topology));
      fflush(stdout);
      memset(&job, 0, sizeof(job));
   }
   /* The devices go with the process, and the layer need not report them. */
   _Exit(0);
}
