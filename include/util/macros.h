// The small macros that Mesa's drivers take for granted. A driver's own definitions win.
// SPDX-License-Identifier: MIT
#ifndef NIRLAYOUT_UTIL_MACROS_H
#define NIRLAYOUT_UTIL_MACROS_H

#include <assert.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#ifndef ENUM_PACKED
#define ENUM_PACKED __attribute__((packed))
#endif
#ifndef UNUSED
#define UNUSED __attribute__((unused))
#endif
#ifndef ASSERTED
#define ASSERTED __attribute__((unused))
#endif
#ifndef FALLTHROUGH
#define FALLTHROUGH __attribute__((fallthrough))
#endif
#ifndef likely
#define likely(condition) __builtin_expect(!!(condition), 1)
#endif
#ifndef unlikely
#define unlikely(condition) __builtin_expect(!!(condition), 0)
#endif
#ifndef unreachable
#define unreachable(why) (assert(!(why)), __builtin_unreachable())
#endif
#ifndef STATIC_ASSERT
#define STATIC_ASSERT(condition) static_assert(condition, #condition)
#endif

#ifndef ARRAY_SIZE
#define ARRAY_SIZE(array) (sizeof(array) / sizeof(*(array)))
#endif
#ifndef MIN2
#define MIN2(a, b) ((a) < (b) ? (a) : (b))
#endif
#ifndef MAX2
#define MAX2(a, b) ((a) > (b) ? (a) : (b))
#endif
#ifndef MIN3
#define MIN3(a, b, c) MIN2(MIN2(a, b), c)
#endif
#ifndef MAX3
#define MAX3(a, b, c) MAX2(MAX2(a, b), c)
#endif
#ifndef CLAMP
#define CLAMP(value, low, high) MIN2(MAX2(value, low), high)
#endif
#ifndef DIV_ROUND_UP
#define DIV_ROUND_UP(value, unit) (((value) + (unit) - 1) / (unit))
#endif
#ifndef ALIGN_POT
#define ALIGN_POT(value, unit) (DIV_ROUND_UP(value, unit) * (unit))
#endif
#ifndef ALIGN
#define ALIGN(value, unit) ALIGN_POT(value, unit)
#endif

// A mask may be as wide as its type, so it is shifted in two steps.
#ifndef BITFIELD_BIT
#define BITFIELD_BIT(index) (1u << (index))
#endif
#ifndef BITFIELD_MASK
#define BITFIELD_MASK(count) ((1u << (count) / 2 << ((count) + 1) / 2) - 1)
#endif
#ifndef BITFIELD_RANGE
#define BITFIELD_RANGE(first, count) (BITFIELD_MASK((first) + (count)) ^ BITFIELD_MASK(first))
#endif
#ifndef BITFIELD64_BIT
#define BITFIELD64_BIT(index) (1ull << (index))
#endif
#ifndef BITFIELD64_MASK
#define BITFIELD64_MASK(count) ((1ull << (count) / 2 << ((count) + 1) / 2) - 1)
#endif
#ifndef BITFIELD64_RANGE
#define BITFIELD64_RANGE(first, count) (BITFIELD64_MASK((first) + (count)) ^ BITFIELD64_MASK(first))
#endif

#endif
