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

/* Mesa 25.2.6 calls the destructors in this order. */
CASE(adopted_blocks_keep_their_order)
{
   freed[0] = 0;
   void *from = ralloc_context(NULL), *to = ralloc_context(NULL);
   char *own = named(to, "o"), *first = named(from, "a");
   named(from, "b");
   named(from, "c");
   ralloc_strdup(from, "no destructor");
   ralloc_adopt(to, from);
   ralloc_free(from);
   REQUIRE(ralloc_parent(first) == to && !freed[0]);
   ralloc_free(own);
   ralloc_free(to);
   REQUIRE(strcmp(freed, "ocba") == 0);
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

static void *bystander;

static void
steal_itself(void *block)
{
   ralloc_steal(bystander, block);
}

static void
resize_and_free_itself(void *block)
{
   ralloc_free(reralloc_size(NULL, block, 1 << 16));
}

static void
meddle_with_its_parent(void *block)
{
   void *parent = ralloc_parent(block);
   if (!parent)
      return;
   ralloc_free(parent);
   REQUIRE(!reralloc_size(NULL, parent, 1 << 16));
   ralloc_steal(bystander, parent);
   require_message("ralloc_steal", "being freed");
}

CASE(no_destructor_leads_the_freeing_into_another_context)
{
   const nirlayout_destructor destructors[] = {steal_itself, resize_and_free_itself, meddle_with_its_parent};
   for (unsigned i = 0; i < 2 * COUNT_OF(destructors); i++) {
      freed[0] = 0;
      bystander = named(NULL, "b");
      void *root = named(NULL, "r"), *block = ralloc_context(root);
      ralloc_set_destructor(block, destructors[i / 2]);
      if (i % 2)
         ralloc_free(block);
      ralloc_free(root);
      REQUIRE(strcmp(freed, "r") == 0);
      ralloc_free(bystander);
      REQUIRE(strcmp(freed, "rb") == 0);
   }
}

/* A search of the whole chain at each step would outlast the case's alarm. */
CASE(stealing_along_a_long_chain)
{
   void *root = ralloc_context(NULL), *last = root, *heavy = ralloc_context(root), *tip = heavy;
   for (unsigned i = 0; i < 300000; i++) {
      void *link = ralloc_context(NULL);
      ralloc_context(link);
      ralloc_steal(last, link);
      ralloc_steal(last = link, heavy);
      tip = ralloc_context(tip);
   }
   for (void *link = last; link; link = ralloc_parent(link))
      ralloc_steal(link, heavy);
   REQUIRE(!nirlayout_take_error() && ralloc_parent(heavy) == root);
   ralloc_steal(tip, root);
   require_message("ralloc_steal", "under the block");
   ralloc_free(root);
}
