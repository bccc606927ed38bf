/* One benchmark, linked once to Mesa and once to nirlayout. checks/speed holds the goals. */
#ifndef BENCH_H
#define BENCH_H

#include "mesa_reference.h"

/* Enough different inputs that no one-entry cache can win. */
#define VARIETY 256

enum timing {
   /* Many passes over a warm type cache, in this thread's CPU time. */
   WARM,
   /* The same on two threads at once, by the wall clock, since waiting for a lock is the cost. */
   WARM_ON_TWO_THREADS,
   /* One pass over an empty type cache, in CPU time, and the heap that it leaves in use. */
   COLD,
};

struct workload {
   const char *name;
   enum timing timing;
   /* Untimed, and may be NULL. A cold workload is prepared again for each pass. */
   void (*prepare)(void);
   void (*pass)(void);
   unsigned operations_per_pass;
};

/* Each list ends with an empty entry. */
extern const struct workload type_workloads[], shader_workloads[], scaling_workloads[];

/* The module named on the command line, if any. */
extern struct module input;

/* What a cold pass leaves here is counted as memory in use, then freed. */
extern void *result_context;

unsigned below(unsigned bound);

/* The least that a library call can cost. It is in another file, so that it stays a call. */
unsigned call_and_load(const glsl_type *type);

/* Makes the compiler produce a value, and forget what it knew of memory. */
#define KEEP(value) __asm__ volatile("" : : "r"(value) : "memory")

/* Defines a pass that evaluates the expression for each i. */
#define PASS(name, expression)               \
   static void name(void)                    \
   {                                         \
      for (unsigned i = 0; i < VARIETY; i++) \
         KEEP(expression);                   \
   }

#endif
