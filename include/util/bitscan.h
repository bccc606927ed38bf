// Counting and visiting the set bits of a mask.
// SPDX-License-Identifier: MIT
#ifndef NIRLAYOUT_UTIL_BITSCAN_H
#define NIRLAYOUT_UTIL_BITSCAN_H

#include "find_mesa_util.h"

#ifdef NIRLAYOUT_MESA_UTIL
#include "util/format/../bitscan.h"
#else

// How many bits are set.
static inline unsigned util_bitcount(unsigned mask) { return __builtin_popcount(mask); }
static inline unsigned util_bitcount64(uint64_t mask) { return __builtin_popcountll(mask); }

// One more than the index of the highest set bit, or 0.
static inline unsigned util_last_bit64(uint64_t mask) { return mask ? 64 - __builtin_clzll(mask) : 0; }
static inline unsigned util_last_bit(unsigned mask) { return util_last_bit64(mask); }

// The index of the highest set bit, or 0.
static inline unsigned util_logbase2(unsigned value) { return util_last_bit(value | 1) - 1; }

// The least power of two that is not below the value.
static inline unsigned util_next_power_of_two(unsigned value) { return value > 1 ? 2u << util_logbase2(value - 1) : 1; }

// Whether one bit is set, or at most one.
static inline bool util_is_power_of_two_nonzero(unsigned value) { return util_bitcount(value) == 1; }
static inline bool util_is_power_of_two_or_zero(unsigned value) { return util_bitcount(value) <= 1; }

// `count` set bits from bit `first`.
static inline unsigned u_bit_consecutive(unsigned first, unsigned count) { return count < 32 ? ~(~0u << count) << first : ~0u; }
static inline uint64_t u_bit_consecutive64(unsigned first, unsigned count) { return count < 64 ? ~(UINT64_MAX << count) << first : UINT64_MAX; }

// Clears the lowest set bit and gives its index, or -1.
static inline int
u_bit_scan64(uint64_t *mask)
{
   int lowest = __builtin_ffsll((long long)*mask) - 1;
   *mask &= *mask - 1;
   return lowest;
}

static inline int
u_bit_scan(unsigned *mask)
{
   int lowest = __builtin_ffs((int)*mask) - 1;
   *mask &= *mask - 1;
   return lowest;
}

#define u_foreach_bit(bit, mask) \
   for (unsigned bit, bit##_left = (mask); bit##_left && (bit = u_bit_scan(&bit##_left), (void)bit, 1);)
#define u_foreach_bit64(bit, mask) \
   for (uint64_t bit, bit##_left = (mask); bit##_left && (bit = u_bit_scan64(&bit##_left), (void)bit, 1);)

#endif
#endif
