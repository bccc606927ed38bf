/* refusals [CASE...]: runs the named cases under a cap on memory, or lists them all. */
#include <sys/resource.h>

#include "refusals.h"

static const struct refusal_case *const lists[] = {capture_cases, type_cases};

/* With no name, it prints every name instead. */
static bool
run_case(const char *name)
{
   for (size_t i = 0; i < COUNT_OF(lists); i++) {
      for (const struct refusal_case *c = lists[i]; c->name; c++) {
         if (!name) {
            printf("%s\n", c->name);
         } else if (strcmp(name, c->name) == 0) {
            glsl_type_singleton_init_or_ref();
            c->run();
            REQUIRE(!nirlayout_take_error());
            glsl_type_singleton_decref();
            return true;
         }
      }
   }
   return false;
}

int
main(int argc, char **argv)
{
   REQUIRE(setrlimit(RLIMIT_DATA, &(struct rlimit){1 << 30, 1 << 30}) == 0);
   if (argc == 1)
      run_case(NULL);
   for (int i = 1; i < argc; i++)
      REQUIRE(run_case(argv[i]));
}
