/* run_zeroed MODULE ENTRY_POINT [PLACE=BYTES]...: runs one workgroup of a compute shader on zeroed resources,
 * under the validation layer, with the layout that nirlayout gives by default. Only pointers are not zero.
 *
 * PLACE is SET:BINDING or `push`, and BYTES the size of that block's host struct. The status is 0 if the shader
 * ran, 1 after an error, and 77 if this host cannot run it, in which case it prints why. */
#include "nirlayout_reflect.h"
#include "validated_device.h"

enum { MAX_SETS = 32, MAX_BINDINGS = 256, MAX_BLOCKS = 256, MAX_DEPTH = 32, SIDE = 8, RUNTIME_ELEMENTS = 64 };

static VkDevice device;
static VkCommandBuffer commands;
static void *context;
static char **sizes;
/* The memory of each block that a pointer leads to. */
static VkDeviceAddress addresses[MAX_BLOCKS];

static void
give_up_if(bool condition, const char *why)
{
   if (condition) {
      printf("cannot run: %s\n", why);
      exit(77);
   }
}

static uint32_t
struct_size(const char *place)
{
   for (char **size = sizes; *size; size++) {
      if (!strncmp(*size, place, strlen(place)))
         return strtoul(*size + strlen(place), NULL, 10);
   }
   give_up_if(true, "a block has no struct");
   return 0;
}

static const nirlayout_type_info *
element_of(const struct nir_variable *variable)
{
   const nirlayout_type_info *info = nirlayout_get_type_info(context, nirlayout_variable_type(variable));
   while (info->element)
      info = nirlayout_get_type_info(context, info->element);
   return info;
}

static VkBuffer
create_zeroed_buffer(VkDeviceSize size, VkBufferUsageFlags usage, void **data)
{
   VkBuffer buffer;
   VkMemoryRequirements needs;
   VkDeviceMemory memory;
   VK(vkCreateBuffer(device, STRUCT(VkBufferCreateInfo, BUFFER_CREATE_INFO, .size = size, .usage = usage), NULL, &buffer));
   vkGetBufferMemoryRequirements(device, buffer, &needs);
   const void *flags = STRUCT(VkMemoryAllocateFlagsInfo, MEMORY_ALLOCATE_FLAGS_INFO, .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT);
   VK(vkAllocateMemory(device, STRUCT(VkMemoryAllocateInfo, MEMORY_ALLOCATE_INFO, .pNext = flags, .allocationSize = needs.size),
                       NULL, &memory));
   VK(vkBindBufferMemory(device, buffer, memory, 0));
   VK(vkMapMemory(device, memory, 0, VK_WHOLE_SIZE, 0, data));
   memset(*data, 0, size);
   return buffer;
}

static VkDeviceAddress
create_zeroed_memory(VkDeviceSize size, void **data)
{
   const VkBuffer buffer = create_zeroed_buffer(size, VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT, data);
   return vkGetBufferDeviceAddress(device, STRUCT(VkBufferDeviceAddressInfo, BUFFER_DEVICE_ADDRESS_INFO, .buffer = buffer));
}

static void set_pointers(const nirlayout_interface *shader, const nirlayout_spirv_block *block, char *data, size_t size);

/* The address of an array of what a pointer points at. */
static VkDeviceAddress
address_of(const nirlayout_interface *shader, nirlayout_pointer_target target)
{
   void *data;
   if (target.depth > 1) {
      const VkDeviceAddress address = create_zeroed_memory(sizeof(address) * RUNTIME_ELEMENTS, &data);
      target.depth--;
      const VkDeviceAddress inner = address_of(shader, target);
      for (unsigned i = 0; i < RUNTIME_ELEMENTS; i++)
         ((VkDeviceAddress *)data)[i] = inner;
      return address;
   }
   if (!target.block)
      return create_zeroed_memory(sizeof(double[4][4]) * RUNTIME_ELEMENTS, &data);
   uint32_t index = 0;
   while (shader->blocks[index] != target.block)
      index++;
   if (!addresses[index]) {
      const nirlayout_block_layout *layout = nirlayout_get_block_layout(context, target.block->type, target.block->kind, NIRLAYOUT_RULE_DECLARED);
      const size_t size = (size_t)RUNTIME_ELEMENTS * (layout->padded_size + layout->runtime_array_stride);
      addresses[index] = create_zeroed_memory(size, &data);
      const size_t step = layout->runtime_array_stride ? size : layout->padded_size;
      for (size_t offset = 0; offset < size; offset += step)
         set_pointers(shader, target.block, (char *)data + offset, step);
   }
   return addresses[index];
}

/* Of an array of structs, only the first element gets its pointers, since every index is zero. */
static void
set_pointers(const nirlayout_interface *shader, const nirlayout_spirv_block *block, char *data, size_t size)
{
   const nirlayout_block_layout *layout = nirlayout_get_block_layout(context, block->type, block->kind, NIRLAYOUT_RULE_DECLARED);
   for (uint32_t i = 0; i < layout->member_count; i++) {
      const nirlayout_block_member *member = layout->members[i];
      uint32_t path[MAX_DEPTH], *start = path + MAX_DEPTH;
      for (int32_t at = i; at >= 0; at = layout->members[at]->parent) {
         REQUIRE(start > path);
         *--start = layout->members[at]->index;
      }
      nirlayout_pointer_target target;
      if (!nirlayout_member_pointer(shader, block, start, path + MAX_DEPTH - start, &target))
         continue;
      const VkDeviceAddress address = address_of(shader, target);
      const size_t end = member->size ? member->offset + member->size : size;
      REQUIRE(end <= size);
      for (size_t offset = member->offset; offset + sizeof(address) <= end; offset += sizeof(address))
         memcpy(data + offset, &address, sizeof(address));
   }
}

static void
set_pointers_of(const nirlayout_interface *shader, const struct nir_variable *variable, char *data, size_t size)
{
   for (uint32_t i = 0; i < shader->block_count; i++) {
      if (shader->blocks[i]->variable == variable)
         set_pointers(shader, shader->blocks[i], data, size);
   }
}

/* The format that the shader declares, or else one of the right numeric type. */
static VkFormat
format_of(const nirlayout_interface *shader, const struct nir_variable *variable)
{
   for (uint32_t i = 0; i < shader->image_count; i++) {
      if (shader->images[i]->variable == variable && shader->images[i]->format)
         return shader->images[i]->format;
   }
   for (uint32_t i = 0; i < shader->descriptor_count; i++) {
      if (shader->descriptors[i]->variable == variable && shader->descriptors[i]->is_depth_compared)
         return VK_FORMAT_D32_SFLOAT;
   }
   const nirlayout_type_info *texel = element_of(variable);
   return texel->is_float ? VK_FORMAT_R32G32B32A32_SFLOAT : texel->is_signed ? VK_FORMAT_R32G32B32A32_SINT : VK_FORMAT_R32G32B32A32_UINT;
}

static VkImageView
create_zeroed_image(const nirlayout_type_info *type, VkFormat format, VkImageUsageFlags usage)
{
   const VkImageViewType view_type = type->image_view_type;
   const bool is_1d = view_type == VK_IMAGE_VIEW_TYPE_1D || view_type == VK_IMAGE_VIEW_TYPE_1D_ARRAY;
   const bool is_3d = view_type == VK_IMAGE_VIEW_TYPE_3D, is_depth = format == VK_FORMAT_D32_SFLOAT;
   const bool is_cube = view_type == VK_IMAGE_VIEW_TYPE_CUBE || view_type == VK_IMAGE_VIEW_TYPE_CUBE_ARRAY;
   const VkImageSubresourceRange all = {is_depth ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, is_cube ? 6 : 1};
   VkImage image;
   VK(vkCreateImage(device,
                    STRUCT(VkImageCreateInfo, IMAGE_CREATE_INFO, .flags = is_cube ? VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT : 0,
                           .imageType = is_1d ? VK_IMAGE_TYPE_1D : is_3d ? VK_IMAGE_TYPE_3D : VK_IMAGE_TYPE_2D,
                           .format = format, .extent = {SIDE, is_1d ? 1 : SIDE, is_3d ? SIDE : 1}, .mipLevels = 1,
                           .arrayLayers = all.layerCount, .usage = usage,
                           .samples = type->is_multisampled ? VK_SAMPLE_COUNT_4_BIT : VK_SAMPLE_COUNT_1_BIT),
                    NULL, &image));
   VkMemoryRequirements needs;
   VkDeviceMemory memory;
   void *data;
   vkGetImageMemoryRequirements(device, image, &needs);
   VK(vkAllocateMemory(device, STRUCT(VkMemoryAllocateInfo, MEMORY_ALLOCATE_INFO, .allocationSize = needs.size), NULL, &memory));
   VK(vkMapMemory(device, memory, 0, VK_WHOLE_SIZE, 0, &data));
   memset(data, 0, needs.size);
   VK(vkBindImageMemory(device, image, memory, 0));
   vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, 0, 0, NULL, 0, NULL, 1,
                        STRUCT(VkImageMemoryBarrier, IMAGE_MEMORY_BARRIER, .newLayout = VK_IMAGE_LAYOUT_GENERAL, .image = image,
                               .subresourceRange = all));
   VkImageView view;
   VK(vkCreateImageView(device,
                        STRUCT(VkImageViewCreateInfo, IMAGE_VIEW_CREATE_INFO, .image = image, .viewType = view_type,
                               .format = format, .subresourceRange = all),
                        NULL, &view));
   return view;
}

/* A buffer holds its struct, and some more elements of any runtime array. */
static VkDeviceSize
buffer_size(uint32_t set, uint32_t binding, const nirlayout_type_info *block)
{
   char place[32];
   snprintf(place, sizeof(place), "%u:%u=", set, binding);
   VkDeviceSize size = struct_size(place);
   for (uint32_t i = 0; i < block->member_count; i++) {
      const nirlayout_type_info *member = nirlayout_get_type_info(context, block->members[i]->type);
      size += member->element && !member->array_length ? (VkDeviceSize)RUNTIME_ELEMENTS * member->stride : 0;
   }
   return size;
}

static void
fill_binding(const nirlayout_interface *shader, VkDescriptorSet set, uint32_t set_number, const nirlayout_set_binding *binding,
             const nirlayout_binding_source *source)
{
   /* Of a texture and a sampler at one binding, the texture says what to make. */
   const struct nir_variable *variable = source->variables[0];
   for (uint32_t i = 0; i < source->variable_count; i++)
      variable = element_of(source->variables[i])->image_view_type != UINT32_MAX ? source->variables[i] : variable;
   const nirlayout_type_info *type = element_of(variable);
   const VkDescriptorType kind = (VkDescriptorType)binding->descriptor_type;
   VkDescriptorBufferInfo buffer = {.range = VK_WHOLE_SIZE};
   VkDescriptorImageInfo image = {.imageLayout = VK_IMAGE_LAYOUT_GENERAL};
   VkBufferView texels = VK_NULL_HANDLE;
   void *data;
   VK(vkCreateSampler(device, STRUCT(VkSamplerCreateInfo, SAMPLER_CREATE_INFO, .flags = 0), NULL, &image.sampler));
   if (kind == VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER || kind == VK_DESCRIPTOR_TYPE_STORAGE_BUFFER) {
      const VkDeviceSize size = buffer_size(set_number, binding->binding, type);
      buffer.buffer = create_zeroed_buffer(size, VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT, &data);
      set_pointers_of(shader, variable, data, size);
   } else if (kind == VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER || kind == VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER) {
      const VkBuffer whole = create_zeroed_buffer(1024, kind == VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER
                                                           ? VK_BUFFER_USAGE_UNIFORM_TEXEL_BUFFER_BIT
                                                           : VK_BUFFER_USAGE_STORAGE_TEXEL_BUFFER_BIT, &data);
      VK(vkCreateBufferView(device,
                            STRUCT(VkBufferViewCreateInfo, BUFFER_VIEW_CREATE_INFO, .buffer = whole,
                                   .format = format_of(shader, variable), .range = VK_WHOLE_SIZE),
                            NULL, &texels));
   } else if (kind != VK_DESCRIPTOR_TYPE_SAMPLER) {
      give_up_if(type->image_view_type == UINT32_MAX, "it needs a resource that cannot be zeros");
      const bool is_storage = kind == VK_DESCRIPTOR_TYPE_STORAGE_IMAGE;
      image.imageView = create_zeroed_image(type, format_of(shader, variable), is_storage ? VK_IMAGE_USAGE_STORAGE_BIT : VK_IMAGE_USAGE_SAMPLED_BIT);
   }
   for (uint32_t element = 0; element < binding->descriptor_count; element++) {
      vkUpdateDescriptorSets(device, 1,
                             STRUCT(VkWriteDescriptorSet, WRITE_DESCRIPTOR_SET, .dstSet = set, .dstBinding = binding->binding,
                                    .dstArrayElement = element, .descriptorCount = 1, .descriptorType = kind,
                                    .pImageInfo = &image, .pBufferInfo = &buffer, .pTexelBufferView = &texels),
                             0, NULL);
   }
}

static VkDescriptorSet
create_set(const nirlayout_interface *shader, const nirlayout_set_layout *from, uint32_t number, VkDescriptorSetLayout *layout)
{
   VkDescriptorSetLayoutBinding bindings[MAX_BINDINGS];
   VkDescriptorPoolSize counts[MAX_BINDINGS];
   REQUIRE(from->binding_count <= MAX_BINDINGS);
   for (uint32_t i = 0; i < from->binding_count; i++) {
      memcpy(&bindings[i], &from->bindings[i], sizeof(*bindings));
      counts[i] = (VkDescriptorPoolSize){bindings[i].descriptorType, bindings[i].descriptorCount};
   }
   VkDescriptorPool pool;
   VkDescriptorSet set;
   VK(vkCreateDescriptorSetLayout(device,
                                  STRUCT(VkDescriptorSetLayoutCreateInfo, DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                         .bindingCount = from->binding_count, .pBindings = bindings),
                                  NULL, layout));
   VK(vkCreateDescriptorPool(device,
                             STRUCT(VkDescriptorPoolCreateInfo, DESCRIPTOR_POOL_CREATE_INFO, .maxSets = 1,
                                    .poolSizeCount = from->binding_count, .pPoolSizes = counts),
                             NULL, &pool));
   VK(vkAllocateDescriptorSets(device,
                               STRUCT(VkDescriptorSetAllocateInfo, DESCRIPTOR_SET_ALLOCATE_INFO, .descriptorPool = pool,
                                      .descriptorSetCount = 1, .pSetLayouts = layout),
                               &set));
   for (uint32_t i = 0; i < from->binding_count; i++)
      fill_binding(shader, set, number, &from->bindings[i], from->sources[i]);
   return set;
}

/* Where the library asks for a runtime array's count, zeros and the invocation's number index it. */
static const nirlayout_pipeline_layout *
default_layout(const nirlayout_interface *shader)
{
   const nirlayout_pipeline_layout *layout = nirlayout_get_pipeline_layout(context, &shader, 1, NULL);
   const char *error = layout ? "" : nirlayout_take_error();
   if (strstr(error, "runtime_array_count")) {
      const nirlayout_layout_options options = {.struct_size = sizeof(options), .runtime_array_count = 1};
      layout = nirlayout_get_pipeline_layout(context, &shader, 1, &options);
   }
   give_up_if(!layout, "nirlayout refuses it a layout");
   return layout;
}

static void
dispatch(const nirlayout_interface *shader, const nirlayout_pipeline_layout *layout, VkShaderModule module)
{
   VkDescriptorSetLayout set_layouts[MAX_SETS];
   VkDescriptorSet sets[MAX_SETS];
   for (uint32_t i = 0; i < layout->set_count; i++)
      sets[i] = create_set(shader, layout->sets[i], i, &set_layouts[i]);
   VkPushConstantRange range = {0};
   if (layout->push_constant_range_count)
      memcpy(&range, layout->push_constant_ranges, sizeof(range));
   VkPipelineLayout handle;
   VkPipeline pipeline;
   VK(vkCreatePipelineLayout(device,
                             STRUCT(VkPipelineLayoutCreateInfo, PIPELINE_LAYOUT_CREATE_INFO, .setLayoutCount = layout->set_count,
                                    .pSetLayouts = set_layouts, .pushConstantRangeCount = layout->push_constant_range_count,
                                    .pPushConstantRanges = &range),
                             NULL, &handle));
   const VkPipelineShaderStageCreateInfo stage = {INFO(PIPELINE_SHADER_STAGE), .stage = nirlayout_interface_stage_bit(shader),
                                                  .module = module, .pName = shader->entry_point};
   VK(vkCreateComputePipelines(device, VK_NULL_HANDLE, 1,
                               STRUCT(VkComputePipelineCreateInfo, COMPUTE_PIPELINE_CREATE_INFO, .stage = stage, .layout = handle),
                               NULL, &pipeline));
   vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
   if (layout->set_count)
      vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, handle, 0, layout->set_count, sets, 0, NULL);
   if (range.size) {
      static char bytes[4096];
      const uint32_t size = struct_size("push=");
      REQUIRE(size <= sizeof(bytes));
      set_pointers_of(shader, shader->push_constant_ranges[0]->variable, bytes, size);
      vkCmdPushConstants(commands, handle, range.stageFlags, range.offset, size - range.offset, bytes + range.offset);
   }
   for (uint32_t i = 0; i < shader->block_count; i++) {
      const bool is_followed = shader->blocks[i]->kind == NIRLAYOUT_BLOCK_REFERENCE && shader->blocks[i]->usage;
      give_up_if(is_followed && !addresses[i], "it makes a pointer from a number, which is zero");
   }
   vkCmdDispatch(commands, 1, 1, 1);
}

int
main(int argc, char **argv)
{
   REQUIRE(argc >= 3);
   setvbuf(stdout, NULL, _IOLBF, 0);
   static struct spirv code;
   read_spirv(argv[1], &code);
   sizes = argv + 3;
   context = nirlayout_create_context();
   const nirlayout_spirv_options options = {.struct_size = sizeof(options), .entry_point = argv[2],
                                            .stage_bit = VK_SHADER_STAGE_COMPUTE_BIT};
   const nirlayout_interface *shader = nirlayout_interface_from_spirv(context, code.words, code.size / 4, &options);
   REQUIRE(shader && shader->block_count <= MAX_BLOCKS);
   const nirlayout_pipeline_layout *layout = default_layout(shader);

   const VkPhysicalDevice driver = open_driver();
   VkPhysicalDeviceProperties properties;
   vkGetPhysicalDeviceProperties(driver, &properties);
   give_up_if(layout->set_count > properties.limits.maxBoundDescriptorSets, "it has more sets than lavapipe");
   const uint32_t invocations = nirlayout_workgroup_size(shader, 0) * nirlayout_workgroup_size(shader, 1) * nirlayout_workgroup_size(shader, 2);
   give_up_if(invocations > properties.limits.maxComputeWorkGroupInvocations, "its workgroup is too large for lavapipe");
   device = create_full_device(driver, true);
   VkShaderModule module;
   vkCreateShaderModule(device, &(VkShaderModuleCreateInfo){INFO(SHADER_MODULE), .codeSize = code.size, .pCode = code.words}, NULL, &module);
   give_up_if(has_error, "lavapipe cannot take the module");

   VkCommandPool pool;
   commands = begin_commands(device, &pool);
   dispatch(shader, layout, module);
   finish_commands(device, pool, commands);
   /* The device goes with the process, and the layer need not report it. */
   _Exit(has_error);
}
