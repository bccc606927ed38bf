// Rounding to a multiple. Each argument is evaluated once.
// SPDX-License-Identifier: MIT
#ifndef NIRLAYOUT_UTIL_U_MATH_H
#define NIRLAYOUT_UTIL_U_MATH_H

#include "find_mesa_util.h"

#ifdef NIRLAYOUT_MESA_UTIL
#include "util/format/../u_math.h"
#else

#include "bitscan.h"
#include "macros.h"

// A program that has functions of these names defines NIRLAYOUT_NO_ALIGN to keep its own.
#ifndef NIRLAYOUT_NO_ALIGN

// Rounds a value up to a multiple of a power of two.
static inline uint32_t align(uint32_t value, uint32_t unit) { return ALIGN_POT(value, unit); }
static inline uint64_t align64(uint64_t value, uint64_t unit) { return ALIGN_POT(value, unit); }
static inline uintptr_t align_uintptr(uintptr_t value, uintptr_t unit) { return ALIGN_POT(value, unit); }

// Rounds a value up to a multiple of any unit but 0.
static inline size_t util_align_npot(size_t value, size_t unit) { return value + (unit - value % unit) % unit; }

#endif

#ifndef ALIGN_NPOT
#define ALIGN_NPOT(value, unit) nirlayout_align_npot(value, unit)
#endif
#ifndef ROUND_DOWN_TO
#define ROUND_DOWN_TO(value, unit) nirlayout_round_down(value, unit)
#endif

static inline uintptr_t nirlayout_align_npot(uintptr_t value, int32_t unit) { return DIV_ROUND_UP(value, unit) * unit; }
static inline uint64_t nirlayout_round_down(uint64_t value, uint32_t unit) { return value & -(uint64_t)unit; }

#endif
#endif
