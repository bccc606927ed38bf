/* Reading a test shader through nirlayout.h, which Mesa's side of a harness does not have. */
#pragma once

#include "common.h"
#include "nirlayout.h"

static inline nir_shader *
read_shader(void *mem_ctx, const char *path)
{
   static struct spirv module;
   read_spirv(path, &module);
   nir_shader *shader = nirlayout_shader_from_spirv(mem_ctx, module.words, module.size / 4, NULL);
   REQUIRE(shader);
   return shader;
}
