/* What every harness needs, and nothing of Mesa's. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

/* Unlike assert, it survives the NDEBUG that comes with Mesa's flags. */
#define REQUIRE(condition)                                                     \
   do {                                                                        \
      if (!(condition)) {                                                      \
         fprintf(stderr, "%s:%d: false: %s\n", __FILE__, __LINE__, #condition); \
         exit(1);                                                              \
      }                                                                        \
   } while (0)

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#ifndef MOST_SPIRV_WORDS
#define MOST_SPIRV_WORDS 16384
#endif

struct spirv {
   uint32_t words[MOST_SPIRV_WORDS];
   size_t size; /* In bytes. */
};

static inline void
read_spirv(const char *path, struct spirv *module)
{
   FILE *file = fopen(path, "rb");
   REQUIRE(file);
   module->size = fread(module->words, 1, sizeof(module->words), file);
   REQUIRE(feof(file));
   fclose(file);
}
