/* Fails each allocation of each call in turn. The linker's --wrap sends the library's allocations here.
 *
 * A job is a function that makes its calls one after another, each in a TRY. It is run again for every
 * allocation in every TRY, from an empty cache of types. It needs no error handling: a TRY that had a
 * failure returns from the job, and `context` is freed afterwards. */
#pragma once

#include <errno.h>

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

static long live_allocations;

void *__real_malloc(size_t size), *__real_calloc(size_t count, size_t size), *__real_realloc(void *block, size_t size);
void __real_free(void *block);

static void *
counted(void *block, bool is_new)
{
   live_allocations += block && is_new;
   return block;
}

void *__wrap_malloc(size_t size) { return fails_now() ? NULL : counted(__real_malloc(size), true); }
void *__wrap_calloc(size_t count, size_t size) { return fails_now() ? NULL : counted(__real_calloc(count, size), true); }
void *__wrap_realloc(void *block, size_t size) { return fails_now() ? NULL : counted(__real_realloc(block, size), !block); }

#ifndef _WIN32
/* A 32-bit machine gets the cache's chunks from here. */
int __real_posix_memalign(void **block, size_t alignment, size_t size);

int
__wrap_posix_memalign(void **block, size_t alignment, size_t size)
{
   const int error = fails_now() ? ENOMEM : __real_posix_memalign(block, alignment, size);
   live_allocations += !error;
   return error;
}
#endif

void
__wrap_free(void *block)
{
   live_allocations -= block != NULL;
   __real_free(block);
}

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

static void
empty_the_cache(void)
{
   glsl_type_singleton_decref();
   glsl_type_singleton_init_or_ref();
}

/* Runs the job with one allocation failing, and then with that one and all after it. Nothing may leak. */
static void
fail_each_allocation(void (*job)(void))
{
   /* From its first message on, a thread keeps one allocation for it. */
   REQUIRE(glsl_type_is_error(glsl_get_bare_type(NULL)) && nirlayout_take_error());
   empty_the_cache();
   const long live_before = live_allocations;
   for (unsigned pass = 0; pass < 2; pass++) {
      keeps_failing = pass;
      target_try = target_allocation = 0;
      do {
         context = ralloc_context(NULL);
         has_failed = false;
         current_try = 0;
         job();
         ralloc_free(context);
         empty_the_cache();
         REQUIRE(live_allocations == live_before);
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
