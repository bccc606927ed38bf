/* A pipeline's layout and vertex input state, built from nirlayout's answers alone. */
#pragma once

#include <stdio.h>
#include <vulkan/vulkan.h>

#include "nirlayout.h"

enum { STAGES = 2, MAX_SETS = 4, MAX_BINDINGS = 16, MAX_ATTRIBUTES = 16 };

struct layout {
   struct set {
      VkDescriptorSetLayoutBinding bindings[MAX_BINDINGS];
      const char *names[MAX_BINDINGS];
      uint32_t count;
   } sets[MAX_SETS];
   uint32_t set_count;

   VkPushConstantRange ranges[STAGES];
   const char *range_names[STAGES];
   uint32_t range_count;

   /* The attributes lie one after another in one vertex buffer. */
   VkVertexInputAttributeDescription attributes[MAX_ATTRIBUTES];
   uint32_t attribute_count, vertex_size;
};

/* Adds what one stage needs to a layout that started as zeros. */
void add_stage(struct layout *layout, const nirlayout_interface *stage);

#define CHECK(condition) \
   ((condition) ? (void)0 : (fprintf(stderr, "%s:%d: failed: %s\n", __FILE__, __LINE__, #condition), exit(1)))
