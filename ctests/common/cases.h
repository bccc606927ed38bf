/* Declares the cases that cases.c runs, and what they ask of the library's error message. */
#pragma once

#include <string.h>

#include "shaders.h"

void register_case(const char *name, void (*run)(void));

/* A case starts with one reference to the cache, and must leave no message behind. */
#define CASE(name)                                               \
   static void name(void);                                       \
   __attribute__((constructor)) static void register_##name(void) \
   {                                                             \
      register_case(#name, name);                                \
   }                                                             \
   static void name(void)

/* There is a message, given once, and it holds both pieces of text. */
static inline void
require_message(const char *one, const char *other)
{
   const char *message = nirlayout_take_error();
   REQUIRE(message && *message);
   printf("%s\n", message);
   REQUIRE(strstr(message, one) && strstr(message, other));
   REQUIRE(!nirlayout_take_error());
}
