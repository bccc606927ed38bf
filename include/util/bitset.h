// Sets of bits in arrays of words. A range includes its last bit.
// SPDX-License-Identifier: MIT
#ifndef NIRLAYOUT_UTIL_BITSET_H
#define NIRLAYOUT_UTIL_BITSET_H

#include "find_mesa_util.h"

#ifdef NIRLAYOUT_MESA_UTIL
#include "util/format/../bitset.h"
#else

#include "bitscan.h"
#include "macros.h"

// A driver's own definitions win.
#ifndef BITSET_WORD

#define BITSET_WORD unsigned int
#define BITSET_WORDBITS (8 * sizeof(BITSET_WORD))
#define BITSET_WORDS(bits) DIV_ROUND_UP(bits, BITSET_WORDBITS)
#define BITSET_DECLARE(name, bits) BITSET_WORD name[BITSET_WORDS(bits)]
#define BITSET_SIZE(set) (8 * sizeof(set))

// The word that holds a bit, and the bit within that word.
#define BITSET_BITWORD(bit) ((bit) / BITSET_WORDBITS)
#define BITSET_BIT(bit) BITFIELD_BIT((bit) % BITSET_WORDBITS)
// The bits of a word below `bit`. For a multiple of the word's width, that is all of them.
#define BITSET_MASK(bit) (~0u >> (BITSET_WORDBITS - (bit) % BITSET_WORDBITS) % BITSET_WORDBITS)
// The bits from `first` to `last`, which are in one word.
#define BITSET_RANGE(first, last) (BITSET_MASK((last) + 1) & -BITSET_BIT(first))

#define BITSET_TEST(set, bit) (0 != (BITSET_BIT(bit) & (set)[BITSET_BITWORD(bit)]))
#define BITSET_SET(set, bit) ((set)[BITSET_BITWORD(bit)] |= BITSET_BIT(bit))
#define BITSET_CLEAR(set, bit) ((set)[BITSET_BITWORD(bit)] &= ~BITSET_BIT(bit))

// These take arrays, not pointers.
#define BITSET_ZERO(set) memset(set, 0, sizeof(set))
#define BITSET_ONES(set) memset(set, ~0, sizeof(set))
#define BITSET_COPY(to, from) memcpy(to, from, sizeof(to))
#define BITSET_EQUAL(a, b) (!memcmp(a, b, sizeof(a)))
#define BITSET_NOT(set) NIRLAYOUT_BITSET_ASSIGN(set, ~(set)[nirlayout_word])
#define BITSET_AND(to, a, b) NIRLAYOUT_BITSET_ASSIGN(to, (a)[nirlayout_word] & (b)[nirlayout_word])
#define BITSET_OR(to, a, b) NIRLAYOUT_BITSET_ASSIGN(to, (a)[nirlayout_word] | (b)[nirlayout_word])
#define BITSET_ANDNOT(to, a, b) NIRLAYOUT_BITSET_ASSIGN(to, (a)[nirlayout_word] & ~(b)[nirlayout_word])
#define BITSET_SHL(set, count) nirlayout_bitset_shift(set, BITSET_SIZE(set), count, true)
#define BITSET_SHR(set, count) nirlayout_bitset_shift(set, BITSET_SIZE(set), count, false)
#define BITSET_COUNT(set) BITSET_PREFIX_SUM(set, BITSET_SIZE(set))
#define BITSET_IS_EMPTY(set) (BITSET_LAST_BIT(set) == 0)
// One more than the index of the lowest set bit, or of the highest; 0 for none.
#define BITSET_FFS(set) ((int)((nirlayout_bitset_next(set, 0, BITSET_SIZE(set), true) + 1) % (BITSET_SIZE(set) + 1)))
#define BITSET_LAST_BIT(set) BITSET_LAST_BIT_SIZED(set, ARRAY_SIZE(set))

#define BITSET_LAST_BIT_SIZED(set, words) nirlayout_bitset_end(set, words)
// How many bits are set below `bit`.
#define BITSET_PREFIX_SUM(set, bit) nirlayout_bitset_count(set, bit)
// The `count` bits from `first`, as a word.
#define BITSET_EXTRACT(set, first, count) nirlayout_bitset_extract(set, first, count)
#define BITSET_TEST_RANGE(set, first, last) nirlayout_bitset_any(set, first, last)
#define BITSET_SET_RANGE(set, first, last) nirlayout_bitset_fill(set, first, last, true)
#define BITSET_CLEAR_RANGE(set, first, last) nirlayout_bitset_fill(set, first, last, false)
#define BITSET_SET_RANGE_INSIDE_WORD BITSET_SET_RANGE
#define BITSET_CLEAR_RANGE_INSIDE_WORD BITSET_CLEAR_RANGE

// Sets `index` to each set bit below `size`.
#define BITSET_FOREACH_SET(index, set, size)                                                       \
   for (index = nirlayout_bitset_next(set, 0, size, true); (unsigned)index < (unsigned)(size); \
        index = nirlayout_bitset_next(set, index + 1, size, true))

// Sets `start` and `end` to each run of set bits below `size`. `end` is past the run.
#define BITSET_FOREACH_RANGE(start, end, set, size)                  \
   for (end = 0; start = nirlayout_bitset_next(set, end, size, true), \
        end = nirlayout_bitset_next(set, start, size, false), (unsigned)start < (unsigned)(size);)

#define NIRLAYOUT_BITSET_ASSIGN(to, word)                                                \
   do {                                                                                  \
      for (size_t nirlayout_word = 0; nirlayout_word < ARRAY_SIZE(to); nirlayout_word++) \
         (to)[nirlayout_word] = (word);                                                  \
   } while (0)

// The first bit from `bit` on that equals `value`, or `size` if none below it does.
static inline unsigned
nirlayout_bitset_next(const BITSET_WORD *set, unsigned bit, unsigned size, bool value)
{
   for (; bit < size; bit += BITSET_WORDBITS - bit % BITSET_WORDBITS) {
      BITSET_WORD word = value ? set[BITSET_BITWORD(bit)] : ~set[BITSET_BITWORD(bit)];
      word >>= bit % BITSET_WORDBITS;
      if (word)
         return MIN2(bit + (unsigned)__builtin_ctz(word), size);
   }
   return size;
}

static inline bool
nirlayout_bitset_any(const BITSET_WORD *set, unsigned first, unsigned last)
{
   return nirlayout_bitset_next(set, first, last + 1, true) <= last;
}

static inline int
nirlayout_bitset_end(const BITSET_WORD *set, int words)
{
   while (words > 0 && !set[words - 1])
      words--;
   return words > 0 ? (int)((words - 1) * BITSET_WORDBITS + util_last_bit(set[words - 1])) : 0;
}

static inline unsigned
nirlayout_bitset_count(const BITSET_WORD *set, unsigned size)
{
   unsigned count = 0;
   for (; size > BITSET_WORDBITS; size -= BITSET_WORDBITS)
      count += util_bitcount(*set++);
   return size ? count + util_bitcount(*set & BITSET_MASK(size)) : 0;
}

static inline BITSET_WORD
nirlayout_bitset_extract(const BITSET_WORD *set, unsigned first, unsigned count)
{
   BITSET_WORD word = 0;
   while (count--)
      word = word << 1 | BITSET_TEST(set, first + count);
   return word;
}

static inline void
nirlayout_bitset_fill(BITSET_WORD *set, unsigned first, unsigned last, bool value)
{
   for (unsigned bit = first; bit <= last; bit++) {
      if (value)
         BITSET_SET(set, bit);
      else
         BITSET_CLEAR(set, bit);
   }
}

static inline void
nirlayout_bitset_shift(BITSET_WORD *set, unsigned size, unsigned count, bool is_left)
{
   for (unsigned step = 0; step < size; step++) {
      unsigned to = is_left ? size - 1 - step : step;
      bool value = count < size - step && BITSET_TEST(set, is_left ? to - count : to + count);
      nirlayout_bitset_fill(set, to, to, value);
   }
}

#endif
#endif
#endif
