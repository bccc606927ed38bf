/* loading LIBRARY: what holds of the shared library when a program loads it with dlopen. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <malloc.h>
#include <pthread.h>
#include <string.h>

#include "common.h"

#define ROUNDS 2000 /* About twice as many as a process has keys. */

/* The loader and libc allocate through these too. Only glibc gives the real ones a second name. */
static bool is_out_of_memory;
void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);

void *
malloc(size_t size)
{
   return is_out_of_memory ? NULL : __libc_malloc(size);
}

void *
calloc(size_t count, size_t size)
{
   return is_out_of_memory ? NULL : __libc_calloc(count, size);
}

static const void *(*array_type)(const void *element, unsigned length, unsigned stride);
static const char *(*take_error)(void);

static void *
load(const char *path)
{
   void *library = dlopen(path, RTLD_NOW);
   REQUIRE(library);
   *(void **)&array_type = dlsym(library, "glsl_array_type");
   *(void **)&take_error = dlsym(library, "nirlayout_take_error");
   return library;
}

static void
require_refusal(const char *words)
{
   array_type(NULL, 1, 0);
   const char *message = take_error();
   REQUIRE(message && strstr(message, words) && !take_error());
}

static void *
refuse_without_memory(void *unused)
{
   is_out_of_memory = true;
   require_refusal("out of memory");
   is_out_of_memory = false;
   require_refusal("NULL");
   return unused;
}

static pthread_barrier_t turn;

static void *
refuse_in_each_round(void *unused)
{
   for (unsigned round = 0; round < ROUNDS; round++) {
      pthread_barrier_wait(&turn);
      array_type(NULL, 1, 0);
      pthread_barrier_wait(&turn);
   }
   return unused;
}

/* Another thread holds a message each time that the library is unloaded. */
static void
require_no_message_leaks(const char *path)
{
   pthread_t thread;
   size_t settled = 0;
   REQUIRE(pthread_barrier_init(&turn, NULL, 2) == 0 && pthread_create(&thread, NULL, refuse_in_each_round, NULL) == 0);
   for (unsigned round = 0; round < ROUNDS; round++) {
      void *library = load(path);
      pthread_barrier_wait(&turn);
      pthread_barrier_wait(&turn);
      REQUIRE(dlclose(library) == 0);
      settled = round == ROUNDS / 2 ? mallinfo2().uordblks : settled;
   }
   REQUIRE(mallinfo2().uordblks < settled + 8 * ROUNDS / 2 && pthread_join(thread, NULL) == 0);
}

int
main(int argc, char **argv)
{
   REQUIRE(argc == 2);
   void *library = load(argv[1]);
   pthread_t thread;
   REQUIRE(pthread_create(&thread, NULL, refuse_without_memory, NULL) == 0 && pthread_join(thread, NULL) == 0);
   REQUIRE(dlclose(library) == 0);

   for (unsigned round = 0; round < ROUNDS; round++) {
      library = load(argv[1]);
      require_refusal("NULL");
      REQUIRE(dlclose(library) == 0 && !dlopen(argv[1], RTLD_NOW | RTLD_NOLOAD));
   }
   require_no_message_leaks(argv[1]);
   pthread_key_t key;
   REQUIRE(pthread_key_create(&key, NULL) == 0 && key < 8);
}
