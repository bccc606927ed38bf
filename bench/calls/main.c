/* calls list|time|count PATTERN SIZE...: takes each workload whose name has the pattern, at each size.
 *
 * `time` prints the nanoseconds of a call in the quickest of many short batches, which a busy machine
 * hardly moves. `count` runs under callgrind, has it dump one batch, and prints how many calls that made. */
#define _POSIX_C_SOURCE 200809L
#include <malloc.h>
#include <math.h>
#include <time.h>
#include <valgrind/callgrind.h>

#include "calls.h"

/* Enough different arguments that no one-entry cache can win. Large ones are fewer, to fit the processor's. */
#define MOST_CALLS 256
#define FEWEST_CALLS 16
#define ITEMS_IN_A_BATCH 2048
#define FEWEST_BATCHES 5
#define BATCH_NANOSECONDS 5e3
#define WORKLOAD_NANOSECONDS 1e6

unsigned size, first_result, second_result;
void *context;

static struct workload {
   const char *function;
   const struct input *input;
   void (*batch)(struct arguments *, unsigned);
} workloads[1024];
static unsigned workload_count, call_count;
static struct arguments arguments[MOST_CALLS];
static uint64_t random_state;

unsigned
below(unsigned bound)
{
   return next_random(&random_state, bound);
}

void
add_workload(const char *function, const struct input *input, void (*batch)(struct arguments *, unsigned))
{
   if (workload_count == ARRAY_SIZE(workloads))
      die(function, "is one workload too many");
   workloads[workload_count++] = (struct workload){function, input, batch};
}

/* Makes malloc tidy the blocks that have been freed now, and not within a batch. */
static void
settle_heap(void)
{
   void *volatile large = malloc(1 << 20);
   free(large);
}

static void
start(const struct workload *workload)
{
   settle_heap();
   random_state = size;
   context = ralloc_context(NULL);
   glsl_type_singleton_init_or_ref();
   memset(arguments, 0, call_count * sizeof(arguments[0]));
   for (unsigned i = 0; i < call_count; i++)
      workload->input->prepare(&arguments[i]);
   settle_heap();
}

static void
finish(const struct workload *workload)
{
#ifdef NIRLAYOUT_VERSION_MAJOR
   const char *refusal = nirlayout_take_error();
   if (refusal)
      die(workload->function, refusal);
#endif
   for (unsigned i = 0; i < call_count; i++) {
      if (arguments[i].blob.out_of_memory || arguments[i].reader.overrun)
         die(workload->function, "ran out of blob");
      blob_finish(&arguments[i].blob);
   }
   ralloc_free(context);
   glsl_type_singleton_decref();
}

static void
renew_if_spent(const struct workload *workload)
{
   if (workload->input->traits & SPENT) {
      finish(workload);
      start(workload);
   }
}

static double
now(void)
{
   struct timespec time;
   clock_gettime(CLOCK_MONOTONIC, &time);
   return time.tv_sec * 1e9 + time.tv_nsec;
}

static double
time_batches(const struct workload *workload, unsigned repeats)
{
   const double before = now();
   for (unsigned i = 0; i < repeats; i++)
      workload->batch(arguments, call_count);
   return now() - before;
}

static double
least_time(const struct workload *workload)
{
   unsigned repeats = 1;
   if (!(workload->input->traits & SPENT))
      repeats += BATCH_NANOSECONDS / MIN2(time_batches(workload, 1), time_batches(workload, 1));

   double least = INFINITY, clock_alone = INFINITY, end = now() + WORKLOAD_NANOSECONDS;
   for (unsigned i = 0; i < FEWEST_BATCHES || now() < end; i++) {
      renew_if_spent(workload);
      clock_alone = fmin(clock_alone, time_batches(workload, 0));
      least = fmin(least, time_batches(workload, repeats));
   }
   return (least - clock_alone) / repeats / call_count;
}

static double
measure(const struct workload *workload, bool counts)
{
   call_count = MAX2(FEWEST_CALLS, MIN2(MOST_CALLS, ITEMS_IN_A_BATCH / size));
   start(workload);
   workload->batch(arguments, call_count);
   double figure = call_count;
   if (counts) {
      renew_if_spent(workload);
      CALLGRIND_ZERO_STATS;
      workload->batch(arguments, call_count);
      CALLGRIND_DUMP_STATS;
   } else {
      figure = least_time(workload);
   }
   finish(workload);
   return figure;
}

int
main(int argc, char **argv)
{
   if (argc < 4)
      die("usage", "calls list|time|count PATTERN SIZE...");
   /* Giving memory back between batches would time the kernel's page faults. */
   mallopt(M_TRIM_THRESHOLD, 1 << 30);
   mallopt(M_MMAP_THRESHOLD, 1 << 24);

   for (const struct workload *workload = workloads; workload < workloads + workload_count; workload++) {
      const bool is_sized = workload->input->traits & SIZED;
      for (int i = 3; i < (is_sized ? argc : 4); i++) {
         char name[256];
         size = is_sized ? MAX2(atoi(argv[i]), 1) : 1;
         snprintf(name, sizeof(name), "%s/%s/%u", workload->function, workload->input->name, size);
         if (!strstr(name, argv[2]))
            continue;
         printf("%s %f\n", name, strcmp(argv[1], "list") ? measure(workload, !strcmp(argv[1], "count")) : 0);
      }
   }
   return 0;
}
