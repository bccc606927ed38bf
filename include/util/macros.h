// The small macros that Mesa's drivers take for granted. A driver's own definitions win.
// SPDX-License-Identifier: MIT
#ifndef NIRLAYOUT_UTIL_MACROS_H
#define NIRLAYOUT_UTIL_MACROS_H

#include "find_mesa_util.h"

#ifdef NIRLAYOUT_MESA_UTIL
#include "util/format/../macros.h"
#else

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
// C23 has a macro `unreachable()`, and C++23 a function `std::unreachable()`. Both keep working.
#define NIRLAYOUT_UNREACHABLE(...) (assert(!"unreachable: " #__VA_ARGS__), __builtin_unreachable())
#if defined(__cplusplus) && !defined(unreachable)
extern "C++" __attribute__((noreturn)) inline void unreachable(UNUSED const char *why) { NIRLAYOUT_UNREACHABLE(); }
#elif !defined(unreachable) || (!defined(__cplusplus) && __STDC_VERSION__ > 201710L)
#undef unreachable
#define unreachable(...) NIRLAYOUT_UNREACHABLE(__VA_ARGS__)
#endif
#ifndef UNREACHABLE
#define UNREACHABLE(why) NIRLAYOUT_UNREACHABLE(why)
#endif
#ifndef MUST_CHECK
#define MUST_CHECK __attribute__((warn_unused_result))
#endif
// MinGW has two printf families, and its <stdio.h> says which one is in use.
#if !defined(PRINTFLIKE) && defined(__MINGW_PRINTF_FORMAT)
#define PRINTFLIKE(format_index, first_index) \
   __attribute__((format(__MINGW_PRINTF_FORMAT, format_index, first_index)))
#elif !defined(PRINTFLIKE)
#define PRINTFLIKE(format_index, first_index) __attribute__((format(printf, format_index, first_index)))
#endif
// A declaration, so that it works outside functions too. As the body of an `if`, it needs braces.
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
#ifndef MIN4
#define MIN4(a, b, c, d) MIN3(MIN2(a, b), c, d)
#endif
#ifndef MAX4
#define MAX4(a, b, c, d) MAX3(MAX2(a, b), c, d)
#endif
#ifndef SATURATE
#define SATURATE(value) CLAMP(value, 0.0f, 1.0f)
#endif
#ifndef IS_POT
#define IS_POT(value) (!((value) & ((value) - 1)))
#endif
#ifndef IS_POT_NONZERO
#define IS_POT_NONZERO(value) ((value) && IS_POT(value))
#endif
#ifndef CLAMP
#define CLAMP(value, low, high) ((value) > (low) ? ((value) > (high) ? (high) : (value)) : (low))
#endif
#ifndef DIV_ROUND_UP
#define DIV_ROUND_UP(value, unit) (((value) + (unit) - 1) / (unit))
#endif
#ifndef ALIGN_POT
#define ALIGN_POT(value, unit) (((value) + (unit) - 1) & ~((unit) - 1))
#endif
#ifndef typed_memcpy
#define typed_memcpy(to, from, count) ((void)sizeof(char[sizeof(*(to)) == sizeof(*(from)) ? 1 : -1]), memcpy(to, from, (count) * sizeof(*(from))))
#endif

// The BSDs and macOS have an ALIGN of one argument, for pointers. Theirs must come first, and this
// one then takes one argument or two.
#if defined(__APPLE__) || defined(__FreeBSD__) || defined(__NetBSD__) || defined(__OpenBSD__) || defined(__DragonFly__)
#if __has_include(<sys/param.h>)
#include <sys/param.h>
#endif
#endif
#ifdef ALIGNBYTES
#undef ALIGN
#endif
#ifndef ALIGN
#define ALIGN(...) NIRLAYOUT_THIRD(__VA_ARGS__, NIRLAYOUT_ALIGN, NIRLAYOUT_ALIGN_POINTER, )(__VA_ARGS__)
#endif
#define NIRLAYOUT_THIRD(first, second, third, ...) third
#define NIRLAYOUT_ALIGN_POINTER(pointer) (((uintptr_t)(pointer) + ALIGNBYTES) & ~(uintptr_t)ALIGNBYTES)
#define NIRLAYOUT_ALIGN(value, unit)                                                         \
   (__builtin_constant_p((value) + (unit))                                                   \
       ? (__typeof__((value) + 0u))(DIV_ROUND_UP((value) + 0u, (unit) + 0u + !(unit)) * (unit)) \
       : (__typeof__((value) + 0u))nirlayout_align((value) + 0u, unit))

// What ALIGN calls for what is not constant, so that it evaluates each argument once.
static inline uint64_t nirlayout_align(uint64_t value, uint64_t unit) { return unit ? DIV_ROUND_UP(value, unit) * unit : 0; }

// A mask may be as wide as its type, which no shift can be.
#ifndef BITFIELD_BIT
#define BITFIELD_BIT(index) (1u << (index))
#endif
#ifndef BITFIELD_MASK
#define BITFIELD_MASK(count) ((1u << ((count) & 31)) - 1 - ((count) == 32))
#endif
#ifndef BITFIELD_RANGE
#define BITFIELD_RANGE(first, count) (~BITFIELD_MASK(first) & BITFIELD_MASK((first) + (count)))
#endif
#ifndef BITFIELD64_BIT
#define BITFIELD64_BIT(index) (UINT64_C(1) << (index))
#endif
#ifndef BITFIELD64_MASK
#define BITFIELD64_MASK(count) ((UINT64_C(1) << ((count) & 63)) - 1 - ((count) == 64))
#endif
#ifndef BITFIELD64_RANGE
#define BITFIELD64_RANGE(first, count) (~BITFIELD64_MASK(first) & BITFIELD64_MASK((first) + (count)))
#endif

#endif
#endif
