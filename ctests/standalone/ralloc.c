/* The bundled allocator. Leaks and stale links show under valgrind. */
#include "cases.h"

static char freed[8];

static void
note(void *name)
{
   strcat(freed, name);
}

static char *
named(void *parent, const char *name)
{
   char *block = ralloc_strdup(parent, name);
   ralloc_set_destructor(block, note);
   return block;
}

CASE(children_are_freed_before_their_parent)
{
   freed[0] = 0;
   char *root = named(NULL, "r"), *child = named(root, "c");
   named(child, "g");
   REQUIRE(ralloc_parent(child) == root && !ralloc_parent(root));
   ralloc_free(root);
   REQUIRE(strcmp(freed, "gcr") == 0);
   ralloc_free(NULL);
}

CASE(a_stolen_block_outlives_its_first_parent)
{
   void *first = ralloc_context(NULL), *second = ralloc_context(NULL);
   char *text = ralloc_strndup(first, "kept whole", 4);
   ralloc_steal(second, text);
   ralloc_free(first);
   REQUIRE(strcmp(text, "kept") == 0 && ralloc_parent(text) == second);
   ralloc_steal(text, second);
   require_message("ralloc_steal", "");
   ralloc_free(second);
}

CASE(a_resized_block_keeps_its_family)
{
   void *root = ralloc_context(NULL);
   ralloc_context(root);
   int *numbers = rzalloc_array(root, int, 2);
   ralloc_context(root);
   void *child = ralloc_context(numbers);
   numbers[1] = 7;
   numbers = rerzalloc(root, numbers, int, 2, 100000);
   REQUIRE(numbers[0] == 0 && numbers[1] == 7 && numbers[99999] == 0);
   REQUIRE(ralloc_parent(child) == numbers && ralloc_parent(numbers) == root);
   REQUIRE((uintptr_t)numbers % _Alignof(max_align_t) == 0);
   ralloc_free(root);
}

CASE(a_size_that_overflows_is_refused)
{
   char *block = ralloc_strdup(NULL, "intact");
   REQUIRE(!ralloc_size(block, SIZE_MAX) && !ralloc_array_size(block, SIZE_MAX / 2 + 1, 2));
   REQUIRE(!reralloc_size(NULL, block, SIZE_MAX - 8) && strcmp(block, "intact") == 0);
   require_message("out of memory", "");
   ralloc_free(block);
}

CASE(a_long_chain_needs_no_stack)
{
   void *root = ralloc_context(NULL), *last = root;
   for (unsigned i = 0; i < 500000; i++)
      last = ralloc_context(last);
   REQUIRE(last);
   ralloc_free(root);
}
