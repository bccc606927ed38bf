/* One program is linked with the tree's own C and with nirlayout, and must answer the same.
 * SPDX-License-Identifier: MIT */
#pragma once

#include <setjmp.h>

#include "glsl_types.h"

/* Defines the questions for one of Mesa's functions. calls.py writes those that follow from a prototype. */
#define QUESTIONS(function)                                       \
   static void ask_##function(void);                              \
   __attribute__((constructor)) static void add_##function(void) \
   {                                                              \
      add_questions(#function, ask_##function);                   \
   }                                                              \
   static void ask_##function(void)

void add_questions(const char *function, void (*ask)(void));

/* A call is written as its arguments, and then its answers or that an assertion stopped it. */
extern sigjmp_buf *resume;
void end_call(bool was_stopped);

/* A call changes nothing that is read after it has been stopped, so the jump loses no variable. */
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wclobbered"
#endif

#define STOPS(...)                            \
   ({                                         \
      sigjmp_buf here, *outer = resume;       \
      const bool stopped = sigsetjmp(here, 0); \
      if (!stopped) {                         \
         resume = &here;                      \
         __VA_ARGS__;                         \
      }                                       \
      resume = outer;                         \
      stopped;                                \
   })
#define CALL(...) (note_text("gives"), end_call(STOPS(__VA_ARGS__)))

void note_number(int64_t number);
void note_text(const char *text);
void note_bytes(const void *bytes, size_t size);
/* All of a type that a caller can see, and whether an equal one was seen at another address. */
void note_type(const glsl_type *type);
void note_field(const glsl_struct_field *field);
/* Needed once the type cache has been freed. */
void forget_types(void);

/* Seeded numbers. Each case has a seed of its own, so that one wrong answer does not change the next case. */
void seed(uint64_t value);
unsigned below(unsigned bound);
#define ONE_IN(odds) (below(odds) == 0)
#define PICK(array) ((array)[below(ARRAY_SIZE(array))])

/* The tree's enumerators and built-in types, from calls.py. */
struct values {
   const unsigned *values;
   unsigned count;
};
#define VALUES(...) {(const unsigned[]){__VA_ARGS__}, sizeof((unsigned[]){__VA_ARGS__}) / sizeof(unsigned)}
#define EACH(item, list) \
   for (unsigned item, item##_at = 0; item##_at < (list).count && (item = (list).values[item##_at], 1); item##_at++)

extern const struct values every_glsl_base_type, every_glsl_sampler_dim, every_glsl_interface_packing,
   every_glsl_cmat_use, every_mesa_scope;
extern const glsl_type *const builtins[];
extern const unsigned builtin_count;

/* What functions are called with, from samples.c. */
struct pair {
   const glsl_type *first, *second;
};
extern const glsl_type *samples[];
extern struct pair pairs[];
extern unsigned sample_count, pair_count;
extern const struct values counts, strides, alignments, booleans;
extern const char *const names[8];
extern const glsl_type_size_align_func sizers[6];

void make_samples(void);
glsl_struct_field member(const glsl_type *type, const char *name);
bool holds(const glsl_type *type, bool (*test)(const glsl_type *));
