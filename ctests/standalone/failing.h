/* Fails each allocation of each call in turn. The linker's --wrap sends the library's allocations here.
 *
 * A job is a function that makes its calls one after another, each in a TRY. It is run again for every
 * allocation in every TRY, from an empty cache of types. It needs no error handling: a TRY that had a
 * failure returns from the job, and `context` is freed afterwards. */
#pragma once

#include "cases.h"
#include "nirlayout.h"

static void *context;

/* How many allocations succeed before one fails, or -1. */
static long allocations_left = -1;
static bool has_failed, keeps_failing;

static bool
fails_now(void)
{
   const bool fails = allocations_left == 0;
   has_failed |= fails;
   if (allocations_left > 0 || (fails && !keeps_failing))
      allocations_left--;
   return fails;
}

#define WRAP(name, parameters, ...) \
   void *__real_##name parameters;  \
   void *__wrap_##name parameters { return fails_now() ? NULL : __real_##name(__VA_ARGS__); }

WRAP(malloc, (size_t size), size)
WRAP(calloc, (size_t count, size_t size), count, size)
WRAP(realloc, (void *block, size_t size), block, size)

/* The TRY that the job has reached, and the allocation of which TRY is to fail. */
static unsigned current_try, target_try;
static long target_allocation;

static void
begin_try(void)
{
   allocations_left = current_try == target_try ? target_allocation : -1;
}

/* Returns whether the job goes on. A failed allocation must give a failed call and say why. */
static bool
end_try(const char *call, bool succeeded, bool may_refuse)
{
   allocations_left = -1;
   const char *message = nirlayout_take_error();
   const bool blames_memory = message && strstr(message, "out of memory");
   if (has_failed ? succeeded || !blames_memory : blames_memory || !(succeeded || may_refuse)) {
      fprintf(stderr, "%s\nis %s with the message \"%s\" after %s allocation %ld\n", call, succeeded ? "true" : "false",
              message ? message : "", has_failed ? "failing" : "not reaching", target_allocation);
      exit(1);
   }
   /* The script allocating-calls reads this. */
   if (has_failed && target_allocation == 0 && !keeps_failing)
      puts(call);
   if (!has_failed && current_try++ == target_try) {
      target_try++;
      target_allocation = 0;
   }
   return !has_failed;
}

#define TRY_CALL(text, succeeded, may_refuse)       \
   do {                                             \
      begin_try();                                  \
      if (!end_try(text, (succeeded), may_refuse)) \
         return;                                    \
   } while (0)

/* `succeeded` makes one call, and is true if that gave its result. */
#define TRY(succeeded) TRY_CALL(#succeeded, succeeded, false)
/* The call may refuse its input, even with all the memory that it needs. */
#define TRY_OR_REFUSE(succeeded) TRY_CALL(#succeeded, succeeded, true)
/* The call shows a failure only by its message. */
#define TRY_VOID(call) TRY_CALL(#call, (call, !has_failed), false)

/* Has a result that has no parent freed with the context. */
static inline void *
keep(void *result)
{
   ralloc_steal(context, result);
   return result;
}

/* Runs the job with one allocation failing, and then with that one and all after it. */
static void
fail_each_allocation(void (*job)(void))
{
   for (unsigned pass = 0; pass < 2; pass++) {
      keeps_failing = pass;
      target_try = target_allocation = 0;
      do {
         glsl_type_singleton_decref();
         glsl_type_singleton_init_or_ref();
         context = ralloc_context(NULL);
         has_failed = false;
         current_try = 0;
         job();
         ralloc_free(context);
         /* A call that makes thousands of allocations makes them in a loop. */
         target_allocation += 1 + target_allocation / 256;
      } while (has_failed);
      REQUIRE(target_try > 0);
   }
}

#define JOB(name)                     \
   static void name##_job(void);      \
   CASE(name)                         \
   {                                  \
      fail_each_allocation(name##_job); \
   }                                  \
   static void name##_job(void)
