/* Seeded random numbers that are the same on every platform. */
#pragma once

#include <stdint.h>

/* SplitMix64, cut to [0, bound). Call it once a statement: C leaves the order of arguments open. */
static inline unsigned
next_random(uint64_t *state, unsigned bound)
{
   uint64_t bits = *state += 0x9e3779b97f4a7c15u;
   bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9u;
   bits = (bits ^ bits >> 27) * 0x94d049bb133111ebu;
   return (unsigned)((bits ^ bits >> 31) % bound);
}
