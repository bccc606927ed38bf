/* The frame of a differential program: numbered cases, each with its own random numbers. */
#pragma once

#include "common.h"
#include "random.h"

static uint64_t random_state;

static inline unsigned
below(unsigned bound)
{
   return next_random(&random_state, bound);
}

static inline bool
one_in(unsigned odds)
{
   return below(odds) == 0;
}

#define PICK(array) ((array)[below(COUNT_OF(array))])

/* Mesa's assertions narrow what it defines, so a build without them is asked more. */
static inline bool
break_a_rule(unsigned odds)
{
#ifdef NDEBUG
   return one_in(odds);
#else
   (void)odds;
   return false;
#endif
}

/* The program's one argument is the number of cases. */
static inline void
run_cases(int argc, char **argv, void (*print_case)(void))
{
   REQUIRE(argc == 2);
   for (int seed = 0; seed < atoi(argv[1]); seed++) {
      printf("case %d\n", seed);
      random_state = seed;
      print_case();
   }
}
