/* bench WORKLOAD [FILE.spv]: prints the median nanoseconds an operation, and the heap bytes left in use. */
#define _POSIX_C_SOURCE 200809L
#include <malloc.h>
#include <pthread.h>
#include <time.h>

#include "bench.h"

#define SAMPLES 5
#define SAMPLE_NANOSECONDS 10e6

struct module input;
void *result_context;
static uint64_t random_state;

unsigned
below(unsigned bound)
{
   return next_random(&random_state, bound);
}

unsigned
call_and_load(const glsl_type *type)
{
   return type->length;
}

static double
now(clockid_t clock)
{
   struct timespec time;
   clock_gettime(clock, &time);
   return time.tv_sec * 1e9 + time.tv_nsec;
}

static size_t
heap_in_use(void)
{
   struct mallinfo2 heap = mallinfo2();
   return heap.uordblks + heap.hblkhd;
}

static double
time_passes(const struct workload *workload, unsigned passes, clockid_t clock)
{
   double start = now(clock);
   for (unsigned i = 0; i < passes; i++)
      workload->pass();
   return now(clock) - start;
}

struct rival {
   const struct workload *workload;
   _Atomic bool started, stop;
};

static void *
run_rival(void *argument)
{
   struct rival *rival = argument;
   glsl_type_singleton_init_or_ref();
   rival->started = true;
   while (!rival->stop)
      rival->workload->pass();
   glsl_type_singleton_decref();
   return NULL;
}

static void
sample_warm(const struct workload *workload, double samples[SAMPLES])
{
   glsl_type_singleton_init_or_ref();
   if (workload->prepare)
      workload->prepare();
   workload->pass();

   /* The second thread does the same work from before the first sample until after the last. */
   bool has_rival = workload->timing == WARM_ON_TWO_THREADS;
   struct rival rival = {.workload = workload};
   pthread_t thread;
   if (has_rival && pthread_create(&thread, NULL, run_rival, &rival) != 0)
      die(workload->name, "cannot start a thread");
   while (has_rival && !rival.started)
      ;

   clockid_t clock = has_rival ? CLOCK_MONOTONIC : CLOCK_THREAD_CPUTIME_ID;
   unsigned passes = 1;
   while (time_passes(workload, passes, CLOCK_THREAD_CPUTIME_ID) < SAMPLE_NANOSECONDS)
      passes *= 2;
   for (unsigned i = 0; i < SAMPLES; i++)
      samples[i] = time_passes(workload, passes, clock) / passes;

   rival.stop = true;
   if (has_rival)
      pthread_join(thread, NULL);
   glsl_type_singleton_decref();
}

static size_t
sample_cold(const struct workload *workload, double samples[SAMPLES])
{
   size_t held = 0;
   for (unsigned i = 0; i < SAMPLES; i++) {
      random_state = 0;
      result_context = ralloc_context(NULL);
      size_t before = heap_in_use();
      glsl_type_singleton_init_or_ref();
      if (workload->prepare)
         workload->prepare();
      samples[i] = time_passes(workload, 1, CLOCK_THREAD_CPUTIME_ID);
      held = MAX2(held, heap_in_use() - before);
      ralloc_free(result_context);
      glsl_type_singleton_decref();
   }
   return held;
}

static int
compare_doubles(const void *a, const void *b)
{
   double left = *(const double *)a, right = *(const double *)b;
   return (left > right) - (left < right);
}

static const struct workload *
find_workload(const char *name)
{
   const struct workload *lists[] = {type_workloads, shader_workloads, scaling_workloads};
   for (unsigned i = 0; i < ARRAY_SIZE(lists); i++) {
      for (const struct workload *workload = lists[i]; workload->name; workload++) {
         if (strcmp(workload->name, name) == 0)
            return workload;
      }
   }
   die(name, "no such workload");
}

int
main(int argc, char **argv)
{
   if (argc != 2 && argc != 3)
      die("usage", "bench WORKLOAD [FILE.spv]");
   const struct workload *workload = find_workload(argv[1]);
   if (argc == 3)
      input = load_module(NULL, argv[2]);

   double samples[SAMPLES];
   size_t held = 0;
   if (workload->timing == COLD)
      held = sample_cold(workload, samples);
   else
      sample_warm(workload, samples);

#ifdef NIRLAYOUT_VERSION_MAJOR
   const char *refusal = nirlayout_take_error();
   if (refusal)
      die("timed a refusal, not the work", refusal);
#endif
   qsort(samples, SAMPLES, sizeof(samples[0]), compare_doubles);
   printf("%.3f %zu\n", samples[SAMPLES / 2] / workload->operations_per_pass, held);
   return 0;
}
