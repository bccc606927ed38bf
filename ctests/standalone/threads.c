/* Threads that hold references agree on every address, while others take and drop theirs. */
#include <pthread.h>

#include "cases.h"

#define THREADS 8
#define TYPES 2000 /* Enough to make the table grow several times. */

static const glsl_type *found[THREADS][TYPES];

static const glsl_type *
numbered_type(unsigned number)
{
   char name[16];
   snprintf(name, sizeof(name), "S%u", number);
   const glsl_struct_field field = member(glsl_array_type(glsl_vec_type(3), 1 + number % 500, 0), "a");
   const glsl_type *type = glsl_get_explicit_std430_type(glsl_struct_type(&field, 1, name, false), false);
   REQUIRE(glsl_get_std430_size(type, false) == 16 * (1 + number % 500));
   REQUIRE(strcmp(glsl_get_type_name(glsl_get_bare_type(type)), name) == 0);
   return type;
}

static void *
intern(void *argument)
{
   const unsigned thread = (uintptr_t)argument;
   glsl_type_singleton_init_or_ref();
   for (unsigned i = 0; i < TYPES; i++) {
      /* Pairs of threads race for the same type, and each also makes types of its own. */
      const unsigned shared = (i + thread / 2 * 499) % TYPES;
      found[thread][shared] = numbered_type(shared);
      numbered_type((thread + 1) * TYPES + i);
   }
   REQUIRE(!nirlayout_take_error());
   glsl_type_singleton_decref();
   return NULL;
}

static void *
come_and_go(void *unused)
{
   for (unsigned i = 0; i < TYPES; i++) {
      glsl_type_singleton_init_or_ref();
      numbered_type(i % 3);
      glsl_array_type(NULL, 1, 0); /* The message is this thread's alone. */
      glsl_type_singleton_decref();
   }
   return unused;
}

static void
run_threads(unsigned interning, unsigned visiting)
{
   pthread_t threads[2 * THREADS];
   for (uintptr_t i = 0; i < interning + visiting; i++)
      REQUIRE(pthread_create(&threads[i], NULL, i < interning ? intern : come_and_go, (void *)i) == 0);
   for (unsigned i = 0; i < interning + visiting; i++)
      REQUIRE(pthread_join(threads[i], NULL) == 0);
}

CASE(threads_agree_on_every_address)
{
   run_threads(THREADS, 2);
   for (unsigned thread = 0; thread < THREADS; thread++) {
      for (unsigned i = 0; i < TYPES; i++)
         REQUIRE(found[thread][i] == numbered_type(i));
   }
}

CASE(the_count_falls_to_zero_again_and_again)
{
   glsl_type_singleton_decref();
   run_threads(0, 4);
   glsl_type_singleton_init_or_ref();
}
