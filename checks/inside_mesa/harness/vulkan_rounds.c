/* vulkan_rounds ROUNDS DRIVER VERTEX: has the Vulkan loader dlopen the driver, draws, and has it dlclose it. */
#include <dlfcn.h>
#include <string.h>

#include "vulkan_draw.h"

int
main(int argc, char **argv)
{
   static struct spirv vertex;
   static struct capture first, later;
   REQUIRE(argc == 4);
   read_spirv(argv[3], &vertex);

   for (int round = 0; round < atoi(argv[1]); round++) {
      draw_and_capture(&vertex, NULL, round ? &later : &first);
      REQUIRE(first.buffers[0][0] != UNWRITTEN);
      REQUIRE(round == 0 || memcmp(&first, &later, sizeof(first)) == 0);
      /* A thread-local destructor, for one, would keep it loaded. */
      REQUIRE(dlopen(argv[2], RTLD_NOW | RTLD_NOLOAD) == NULL);
   }
}
