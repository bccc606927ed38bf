/* Lavapipe under Khronos's validation layer, which prints `error VUID TEXT` for each of its errors. */
#pragma once

#define MOST_SPIRV_WORDS (1 << 20)
#include "vulkan_setup.h"

#define STRUCT(Type, kind, ...) (&(Type){.sType = VK_STRUCTURE_TYPE_##kind, __VA_ARGS__})
#define FEATURES(Name, kind, next) STRUCT(VkPhysicalDevice##Name, PHYSICAL_DEVICE_##kind, .pNext = next)

static bool has_error;

static VkBool32
print_error(VkDebugUtilsMessageSeverityFlagBitsEXT severity, VkDebugUtilsMessageTypeFlagsEXT types,
            const VkDebugUtilsMessengerCallbackDataEXT *data, void *unused)
{
   (void)severity, (void)types, (void)unused;
   printf("error %s ", data->pMessageIdName);
   for (const char *next = data->pMessage; *next; next++)
      putchar(*next == '\n' ? ' ' : *next);
   putchar('\n');
   has_error = true;
   return VK_TRUE;
}

static VkPhysicalDevice
open_driver(void)
{
   VkInstance instance;
   VK(vkCreateInstance(
      STRUCT(VkInstanceCreateInfo, INSTANCE_CREATE_INFO,
           .pApplicationInfo = STRUCT(VkApplicationInfo, APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_4),
           .enabledLayerCount = 1, .ppEnabledLayerNames = &(const char *){"VK_LAYER_KHRONOS_validation"},
           .enabledExtensionCount = 1, .ppEnabledExtensionNames = &(const char *){"VK_EXT_debug_utils"}),
      NULL, &instance));

   VkDebugUtilsMessengerEXT messenger;
   PFN_vkCreateDebugUtilsMessengerEXT create_messenger =
      (PFN_vkCreateDebugUtilsMessengerEXT)vkGetInstanceProcAddr(instance, "vkCreateDebugUtilsMessengerEXT");
   VK(create_messenger(instance,
                           STRUCT(VkDebugUtilsMessengerCreateInfoEXT, DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
                                .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
                                .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
                                .pfnUserCallback = print_error),
                           NULL, &messenger));

   VkPhysicalDevice driver;
   REQUIRE(vkEnumeratePhysicalDevices(instance, &(uint32_t){1}, &driver) >= 0);
   return driver;
}

/* The device has every feature that the driver offers in these structs, but perhaps maintenance4. */
static VkDevice
create_full_device(VkPhysicalDevice driver, bool has_maintenance4)
{
   static const char *const extensions[] = {
      "VK_EXT_mesh_shader", "VK_EXT_transform_feedback", "VK_EXT_shader_stencil_export",
      "VK_EXT_shader_viewport_index_layer", "VK_KHR_acceleration_structure", "VK_KHR_deferred_host_operations",
      "VK_KHR_ray_query", "VK_KHR_ray_tracing_pipeline", "VK_KHR_ray_tracing_position_fetch",
      "VK_GOOGLE_hlsl_functionality1", "VK_GOOGLE_user_type",
   };
   void *next = FEATURES(Vulkan11Features, VULKAN_1_1_FEATURES, NULL);
   next = FEATURES(Vulkan12Features, VULKAN_1_2_FEATURES, next);
   VkPhysicalDeviceVulkan13Features *vulkan13 = FEATURES(Vulkan13Features, VULKAN_1_3_FEATURES, next);
   next = FEATURES(Vulkan14Features, VULKAN_1_4_FEATURES, vulkan13);
   next = FEATURES(MeshShaderFeaturesEXT, MESH_SHADER_FEATURES_EXT, next);
   next = FEATURES(TransformFeedbackFeaturesEXT, TRANSFORM_FEEDBACK_FEATURES_EXT, next);
   next = FEATURES(AccelerationStructureFeaturesKHR, ACCELERATION_STRUCTURE_FEATURES_KHR, next);
   next = FEATURES(RayQueryFeaturesKHR, RAY_QUERY_FEATURES_KHR, next);
   next = FEATURES(RayTracingPipelineFeaturesKHR, RAY_TRACING_PIPELINE_FEATURES_KHR, next);
   next = FEATURES(RayTracingPositionFetchFeaturesKHR, RAY_TRACING_POSITION_FETCH_FEATURES_KHR, next);
   VkPhysicalDeviceFeatures2 *features = FEATURES(Features2, FEATURES_2, next);
   vkGetPhysicalDeviceFeatures2(driver, features);
   vulkan13->maintenance4 = has_maintenance4;

   VkDevice device;
   VK(vkCreateDevice(driver,
                         STRUCT(VkDeviceCreateInfo, DEVICE_CREATE_INFO, .pNext = features, .queueCreateInfoCount = 1,
                              .pQueueCreateInfos = STRUCT(VkDeviceQueueCreateInfo, DEVICE_QUEUE_CREATE_INFO,
                                                        .queueCount = 1, .pQueuePriorities = &(float){1}),
                              .enabledExtensionCount = COUNT_OF(extensions),
                              .ppEnabledExtensionNames = extensions),
                         NULL, &device));
   return device;
}
