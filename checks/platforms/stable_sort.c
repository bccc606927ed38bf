/* Mesa leaves the order of equal items to qsort. glibc's keeps their order, as nirlayout does, and
 * Windows's does not. Linked into a program, this gives Mesa a sort that keeps it. */
#include <stddef.h>

typedef int comparison(void *context, const void *one, const void *other);

static void
sort(void *items, size_t count, size_t size, comparison *compare, void *context)
{
   for (size_t sorted = 1; sorted < count; sorted++) {
      char *item = (char *)items + sorted * size;
      for (; item != items && compare(context, item - size, item) > 0; item -= size) {
         for (char *byte = item; byte < item + size; byte++) {
            const char kept = *byte;
            *byte = *(byte - size);
            *(byte - size) = kept;
         }
      }
   }
}

static int
without_context(void *compare, const void *one, const void *other)
{
   return (*(int (**)(const void *, const void *))compare)(one, other);
}

void
qsort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *))
{
   sort(items, count, size, without_context, &compare);
}

/* Callers reach qsort_s through the import table. */
void (*__imp_qsort_s)(void *, size_t, size_t, comparison *, void *) = sort;
