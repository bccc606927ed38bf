/* PROGRAM [--list | CASE...]: runs the cases, each under a cap on memory and time. */
#ifndef _WIN32
#include <sys/resource.h>
#include <unistd.h>
#endif

#include "cases.h"

#define SECONDS_PER_CASE 120 /* Enough under valgrind. */

/* Windows has neither call. Meson's timeout still applies there. */
static void
cap_memory_and_time(void)
{
#ifndef _WIN32
   __attribute__((weak)) void __sanitizer_print_stack_trace(void);
   /* A sanitizer has mapped terabytes by now, so under one there is no cap. */
   if (!__sanitizer_print_stack_trace)
      REQUIRE(setrlimit(RLIMIT_DATA, &(struct rlimit){1 << 30, 1 << 30}) == 0);
   alarm(SECONDS_PER_CASE);
#endif
}

static struct {
   const char *name;
   void (*run)(void);
} cases[64];
static unsigned case_count;

void
register_case(const char *name, void (*run)(void))
{
   REQUIRE(case_count < COUNT_OF(cases));
   cases[case_count].name = name;
   cases[case_count++].run = run;
}

static void
run_case(const char *name)
{
   unsigned index = 0;
   while (strcmp(cases[index].name, name) != 0)
      REQUIRE(++index < case_count);
   cap_memory_and_time();
   glsl_type_singleton_init_or_ref();
   cases[index].run();
   REQUIRE(!nirlayout_take_error());
   glsl_type_singleton_decref();
}

int
main(int argc, char **argv)
{
   REQUIRE(case_count > 0);
   const bool lists = argc == 2 && strcmp(argv[1], "--list") == 0;
   for (unsigned i = 0; i < case_count && (argc == 1 || lists); i++) {
      puts(cases[i].name);
      fflush(stdout);
      if (!lists)
         run_case(cases[i].name);
   }
   for (int i = 1; i < argc && !lists; i++)
      run_case(argv[i]);
}
