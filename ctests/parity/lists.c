/* Random changes to two lists. */
#include "parity.h"

struct item {
   unsigned number;
   struct exec_node link;
};

static int
number_of(const struct exec_node *node)
{
   return node ? (int)exec_node_data(const struct item, node, link)->number : -1;
}

static void
say_list(struct exec_list *list)
{
   exec_list_validate(list);
   say("%u %d %d, %d to %d:", exec_list_length(list), exec_list_is_empty(list), exec_list_is_singular(list),
       number_of(exec_list_get_head_const(list)), number_of(exec_list_get_tail(list)));
   foreach_list_typed(struct item, item, link, list)
      say(" %u", item->number);
   foreach_list_typed_reverse(struct item, item, link, list)
      say(" %u/%d", item->number, exec_node_is_head_sentinel(exec_node_get_prev(&item->link)));
   foreach_list_typed_from(struct item, item, link, list, exec_list_get_head_raw(list))
      say(" %d", exec_node_is_tail_sentinel(exec_node_get_next(&item->link)));
   say("\n");
}

static void
change(struct exec_list *list, struct exec_list *other, struct exec_node *fresh)
{
   /* The head sentinel, or an item. */
   struct exec_node *place = &list->head_sentinel;
   for (unsigned steps = below(exec_list_length(list) + 1); steps > 0; steps--)
      place = place->next;
   unsigned unwanted = below(5);

   switch (below(14)) {
   case 0: exec_list_push_head(list, fresh); break;
   case 1: exec_list_push_tail(list, fresh); break;
   case 2: exec_node_insert_after(place, fresh); break;
   case 3: exec_node_insert_node_before(place->next, fresh); break;
   case 4: exec_node_insert_list_after(place, other); break;
   case 5: exec_node_insert_list_before(place->next, other); break;
   case 6: exec_list_append(list, other); break;
   case 7: exec_list_prepend(list, other); break;
   case 8: exec_list_move_nodes_to(list, other); break;
   case 9: ASK(number_of(exec_list_pop_head(list))); break;
   case 10:
      exec_node_self_link(fresh);
      exec_list_push_degenerate_list_at_head(list, fresh);
      break;
   case 11:
      if (!exec_node_is_head_sentinel(place))
         exec_node_replace_with(place, fresh);
      break;
   case 12:
      foreach_list_typed_safe(struct item, item, link, list) {
         if (item->number % 5 == unwanted)
            exec_node_remove(&item->link);
      }
      break;
   default:
      foreach_list_typed_reverse_safe(struct item, item, link, list) {
         exec_node_remove(&item->link);
         exec_list_push_tail(other, &item->link);
      }
   }
}

void
lists(void)
{
   static struct item items[2000];
   struct exec_list both[2];
   exec_list_make_empty(&both[0]);
   exec_list_make_empty(&both[1]);
   for (unsigned i = 0; i < ARRAY_SIZE(items); i++) {
      unsigned side = below(2);
      items[i].number = i;
      exec_node_init(&items[i].link);
      change(&both[side], &both[!side], &items[i].link);
      say_list(&both[0]);
      say_list(&both[1]);
   }
}
