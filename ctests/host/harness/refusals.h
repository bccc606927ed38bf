/* The cases of the refusals harness, and what they ask of the library's error message. */
#pragma once

#include <string.h>

#include "shaders.h"

struct refusal_case {
   const char *name;
   void (*run)(void);
};

#define CASE(function) {#function, function}

/* Each list ends with an empty entry. */
extern const struct refusal_case capture_cases[], type_cases[];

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
