/* Linked into a driver, it calls the neighbour as the driver loads. */
#include "common.h"

bool neighbour_catches_its_panic(void);

__attribute__((constructor)) static void
call_neighbour(void)
{
   REQUIRE(neighbour_catches_its_panic());
   printf("the neighbour caught its panic\n");
}
