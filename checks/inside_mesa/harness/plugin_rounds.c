/* plugin_rounds ROUNDS PLUGIN: dlopens, uses and dlcloses it on a thread that outlives it. */
#include <dlfcn.h>
#include <pthread.h>

#include "common.h"

static void *
one_round(void *path)
{
   void *plugin = dlopen(path, RTLD_NOW);
   REQUIRE(plugin);
   void (*use)(void) = (void (*)(void))dlsym(plugin, "use");
   REQUIRE(use);
   use();
   REQUIRE(dlclose(plugin) == 0);
   REQUIRE(dlopen(path, RTLD_NOW | RTLD_NOLOAD) == NULL);
   /* A destructor left behind for this thread would now be called, and is no longer mapped. */
   return NULL;
}

int
main(int argc, char **argv)
{
   REQUIRE(argc == 3);
   for (int round = 0; round < atoi(argv[1]); round++) {
      pthread_t thread;
      REQUIRE(pthread_create(&thread, NULL, one_round, argv[2]) == 0);
      REQUIRE(pthread_join(thread, NULL) == 0);
   }
}
