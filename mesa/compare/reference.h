/* Comes before each replaced file when it is compiled for the comparison. SPDX-License-Identifier: MIT */
#include <stdlib.h>
#include <string.h>

#include "util/simple_mtx.h"

/* The comparison goes on after a failed assertion, which may have left the type cache locked. */
#define simple_mtx_lock(mutex) ((void)(mutex))
#define simple_mtx_unlock(mutex) ((void)(mutex))

/* Padding is compared, so it must not be left to chance. */
#define malloc(size) calloc(1, size)

/* Nor must the order of equal items, which the library keeps as it is. */
#define qsort(items, count, size, compare) sort_in_order((char *)(items), count, size, compare)

static inline void
sort_in_order(char *items, size_t count, size_t size, int (*compare)(const void *, const void *))
{
   for (char *next = items + size; next < items + count * size; next += size) {
      char *place = next, item[64];
      memcpy(item, next, size);
      for (; place > items && compare(place - size, item) > 0; place -= size)
         memcpy(place, place - size, size);
      memcpy(place, item, size);
   }
}
