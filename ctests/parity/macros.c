/* The small macros and the sets of bits, at their edges. */
#include <math.h>

#include "parity.h"
#include "util/bitset.h"
#include "util/u_math.h"

/* The type matters too: it decides what a caller's own arithmetic and printf do with the value. */
#define TYPE_OF(value)                                                                                       \
   _Generic((value), int: "int", unsigned: "unsigned", int64_t: "int64_t", uint64_t: "uint64_t", default: "other")
#define ASK_TYPED(call) say("%s = %lld, of type %s\n", #call, (long long)(call), TYPE_OF(call))

static void
rounding(void)
{
   const int values[] = {-17, -16, -5, -1, 0, 1, 3, 4, 5, 4095, INT32_MAX - 4096};
   for (unsigned i = 0; i < ARRAY_SIZE(values); i++) {
      for (int unit = 1; unit <= 4096; unit *= 4) {
         int value = values[i];
         uint64_t wide = ((uint64_t)5 << 32) + value;
         say("value %d unit %d\n", value, unit);
         ASK_TYPED(ALIGN_POT(value, unit));
         ASK_TYPED(ALIGN_POT(wide, (unsigned)unit));
         ASK_TYPED(ALIGN(value, unit));
         ASK_TYPED(align(value, unit));
         ASK_TYPED(align64(wide, unit));
         ASK_TYPED(ROUND_DOWN_TO(wide, unit));
         ASK_TYPED(DIV_ROUND_UP(value, unit));
         ASK(align_uintptr(abs(value), unit));
         ASK(ALIGN_NPOT(abs(value), unit + 2));
         ASK(util_align_npot(abs(value), unit + 2));
         ASK(IS_POT(value));
         ASK(IS_POT_NONZERO(value));
      }
   }
   int value = 5, unit = 4;
   ASK(ALIGN(value++, unit++));
   ASK(ROUND_DOWN_TO(value++, unit++ - 1));
   ASK(ALIGN_NPOT(value++, unit++));
   say("evaluated up to %d and %d\n", value, unit);

   STATIC_ASSERT(sizeof(char) == 1);
   if (!value)
      unreachable("the value has been counted up");
}

static void
choosing(void)
{
   const float values[] = {-2, 0.5f, 3, NAN};
   for (unsigned i = 0; i < 4 * 4 * 4 * 4; i++) {
      float a = values[i % 4], b = values[i / 4 % 4], c = values[i / 16 % 4], d = values[i / 64];
      say("%g %g %g %g: %g %g %g %g %g %g %g %g\n", a, b, c, d, MIN2(a, b), MAX2(a, b), MIN3(a, b, c), MAX3(a, b, c),
          MIN4(a, b, c, d), MAX4(a, b, c, d), CLAMP(a, b, c), SATURATE(a));
   }
}

static void
masks(void)
{
   for (unsigned count = 0; count <= 66; count++) {
      ASK_TYPED(BITFIELD_MASK(count));
      ASK_TYPED(BITFIELD_RANGE(count / 3, count));
      ASK_TYPED(BITFIELD_BIT(count % 32));
      ASK_TYPED(BITFIELD64_MASK(count));
      ASK_TYPED(BITFIELD64_RANGE(count / 3, count));
      ASK_TYPED(BITFIELD64_BIT(count % 64));
      ASK_TYPED(BITSET_MASK(count));
      ASK(BITSET_WORDS(count));
      ASK(BITSET_RANGE(count / 32 * 32 + count % 32 / 2, count));

      uint64_t wide = BITFIELD64_RANGE(count / 3, count % 7);
      unsigned narrow = (unsigned)wide + count % 2;
      say("%u %u %u %u %u %u %d %d\n", util_bitcount(narrow), util_bitcount64(wide), util_last_bit(narrow),
          util_last_bit64(wide), util_logbase2(narrow), util_next_power_of_two(narrow),
          util_is_power_of_two_nonzero(narrow), util_is_power_of_two_or_zero(narrow));
      u_foreach_bit(bit, narrow)
         ASK(bit);
      u_foreach_bit64(bit, wide)
         ASK(bit);
   }
}

#define BITS 96

static void
bitsets(void)
{
   BITSET_DECLARE(set, BITS) = {0};
   BITSET_DECLARE(other, BITS) = {0};
   for (unsigned step = 0; step < 2000; step++) {
      unsigned first = below(BITS);
      unsigned last = first + below(BITS - first);
      switch (below(14)) {
      case 0: BITSET_SET(set, first); break;
      case 1: BITSET_CLEAR(set, first); break;
      case 2: BITSET_SET_RANGE(set, first, last); break;
      case 3: BITSET_CLEAR_RANGE(set, first, last); break;
      case 4: BITSET_ZERO(set); break;
      case 5: BITSET_ONES(set); break;
      case 6: BITSET_COPY(other, set); break;
      case 7: BITSET_NOT(set); break;
      case 8: BITSET_AND(set, set, other); break;
      case 9: BITSET_OR(set, set, other); break;
      case 10: BITSET_ANDNOT(set, set, other); break;
      case 11: BITSET_SHL(set, first); break;
      case 12: BITSET_SHR(set, first); break;
      default: BITSET_SET_RANGE_INSIDE_WORD(set, first, MIN2(last, first | 31));
      }
      say("%08x %08x %08x, %u to %u: %d %d %d %d %u %u %d %d %x\n", set[0], set[1], set[2], first, last,
          BITSET_TEST(set, first), BITSET_TEST_RANGE(set, first, last), BITSET_EQUAL(set, other), BITSET_IS_EMPTY(set),
          BITSET_COUNT(set), BITSET_PREFIX_SUM(set, first), BITSET_FFS(set), BITSET_LAST_BIT(set),
          BITSET_EXTRACT(set, first, MIN2(last - first + 1, 32)));
      unsigned bit, start, end;
      BITSET_FOREACH_SET(bit, set, last)
         say(" %u", bit);
      BITSET_FOREACH_RANGE(start, end, set, BITS)
         say(" %u-%u", start, end);
      say("\n");
   }
}

static void
text(void)
{
   void *context = ralloc_context(NULL);
   char *made = ralloc_asprintf(context, "%s%03d", "slot", 7), *fresh = NULL;
   size_t start = 2;
   ASK(ralloc_asprintf_append(&made, "%300s|", "wide"));
   ASK(ralloc_strcat(&made, "%s"));
   ASK(ralloc_strncat(&made, "abcdef", 2));
   ASK(ralloc_strncat(&made, "g", 9));
   say("%s\n", made);
   ASK(ralloc_asprintf_rewrite_tail(&made, &start, "%x", 255));
   say("%s %zu\n", made, start);
   ASK(ralloc_parent(made) == context);
   ASK(ralloc_asprintf_append(&fresh, "%s", ""));
   ASK(fresh && !*fresh && !ralloc_parent(fresh));
   ralloc_free(fresh);
   ralloc_free(context);
}

void
macros(void)
{
   rounding();
   choosing();
   masks();
   bitsets();
   text();
}
