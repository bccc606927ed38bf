/* Stops the build if the host's headers differ from what the Rust side assumes.
 * SPDX-License-Identifier: MIT */
#ifndef NIRLAYOUT_CHECKS_H
#define NIRLAYOUT_CHECKS_H

#include <stddef.h>
#include <stdint.h>

#define CHECK_VALUE(expression, value) \
   _Static_assert((expression) == (value), "nirlayout assumes that " #expression " is " #value)

#define CHECK_FIELD(type, field, offset, size)  \
   CHECK_VALUE(offsetof(type, field), offset); \
   CHECK_VALUE(sizeof(((type *)0)->field), size)

/* C has no constant expression for where a bitfield is. But the optimiser can read one through a
 * union, and this call is an error unless it proves the call dead. */
#define CHECK_BITS(type, field, first, width)                                               \
   do {                                                                                     \
      void nirlayout_moved_bits(void) __attribute__((error("nirlayout: a bitfield has moved"))); \
      const uint32_t ones = (1u << width) - 1;                                              \
      union {                                                                               \
         uint32_t words[sizeof(type) / 4];                                                  \
         type fields;                                                                       \
      } probe = {{0}};                                                                      \
      probe.words[first / 32] = ones << first % 32;                                         \
      const uint32_t with_own_bits = probe.fields.field;                                    \
      probe.words[first / 32] = UINT32_MAX;                                                 \
      if (with_own_bits != ones || (uint32_t)probe.fields.field != ones)                    \
         nirlayout_moved_bits();                                                            \
   } while (0)

#endif
