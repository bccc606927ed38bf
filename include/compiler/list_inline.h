// Walking and splicing the lists of list.h. Include that header.
// SPDX-License-Identifier: MIT
#ifndef NIRLAYOUT_COMPILER_LIST_INLINE_H
#define NIRLAYOUT_COMPILER_LIST_INLINE_H

#include "list.h"

// Makes a node that is in no list, or one that is linked only to itself.
static inline void exec_node_init(struct exec_node *node) { node->next = node->prev = NULL; }
static inline void exec_node_self_link(struct exec_node *node) { node->next = node->prev = node; }

// Whether a node is the sentinel before a list's items, or the one after them.
static inline bool exec_node_is_head_sentinel(const struct exec_node *node) { return !node->prev; }
static inline bool exec_node_is_tail_sentinel(const struct exec_node *node) { return !node->next; }

// Defines a getter, and its twin for constants.
#define NIRLAYOUT_LIST_GETTER(name, twin, From, result)                       \
   static inline struct exec_node *name(struct From *from) { return result; } \
   static inline const struct exec_node *twin(const struct From *from) { return result; }

// A node's neighbours, which may be sentinels.
NIRLAYOUT_LIST_GETTER(exec_node_get_next, exec_node_get_next_const, exec_node, from->next)
NIRLAYOUT_LIST_GETTER(exec_node_get_prev, exec_node_get_prev_const, exec_node, from->prev)
// A list's first or last item, which is a sentinel if it is empty.
NIRLAYOUT_LIST_GETTER(exec_list_get_head_raw, exec_list_get_head_raw_const, exec_list, from->head_sentinel.next)
NIRLAYOUT_LIST_GETTER(exec_list_get_tail_raw, exec_list_get_tail_raw_const, exec_list, from->tail_sentinel.prev)
// A list's first or last item, or NULL.
NIRLAYOUT_LIST_GETTER(exec_list_get_head, exec_list_get_head_const, exec_list, exec_list_is_empty(from) ? NULL : from->head_sentinel.next)
NIRLAYOUT_LIST_GETTER(exec_list_get_tail, exec_list_get_tail_const, exec_list, exec_list_is_empty(from) ? NULL : from->tail_sentinel.prev)

#undef NIRLAYOUT_LIST_GETTER

// Whether a list has exactly one item.
static inline bool
exec_list_is_singular(const struct exec_list *list)
{
   return list->head_sentinel.next == list->tail_sentinel.prev;
}

// Puts the chain from `first` to `last` between two nodes, in place of whatever was there.
static inline void
nirlayout_list_splice(struct exec_node *before, struct exec_node *first, struct exec_node *last,
                      struct exec_node *after)
{
   before->next = first;
   first->prev = before;
   last->next = after;
   after->prev = last;
}

// Puts `added`, which is in no list, after `node`.
static inline void
exec_node_insert_after(struct exec_node *node, struct exec_node *added)
{
   nirlayout_list_splice(node, added, added, node->next);
}

// Puts `added`, which is in no list, before `node`.
static inline void
exec_node_insert_node_before(struct exec_node *node, struct exec_node *added)
{
   exec_node_insert_after(node->prev, added);
}

// Puts `added`, which is in no list, in the place of `node`.
static inline void
exec_node_replace_with(struct exec_node *node, struct exec_node *added)
{
   nirlayout_list_splice(node->prev, added, added, node->next);
}

// Moves all the items of `source` to after `node`, and leaves `source` empty.
static inline void
exec_node_insert_list_after(struct exec_node *node, struct exec_list *source)
{
   if (!exec_list_is_empty(source))
      nirlayout_list_splice(node, source->head_sentinel.next, source->tail_sentinel.prev, node->next);
   exec_list_make_empty(source);
}

// Moves all the items of `source` to before `node`, and leaves `source` empty.
static inline void
exec_node_insert_list_before(struct exec_node *node, struct exec_list *source)
{
   exec_node_insert_list_after(node->prev, source);
}

// Adds a node that is in no list to the start of one.
static inline void
exec_list_push_head(struct exec_list *list, struct exec_node *node)
{
   exec_node_insert_after(&list->head_sentinel, node);
}

// Adds a ring of nodes, which has no sentinels, to the start of a list.
static inline void
exec_list_push_degenerate_list_at_head(struct exec_list *list, struct exec_node *first)
{
   nirlayout_list_splice(&list->head_sentinel, first, first->prev, list->head_sentinel.next);
}

// Takes the first item out of a list and returns it, or returns NULL.
static inline struct exec_node *
exec_list_pop_head(struct exec_list *list)
{
   struct exec_node *first = exec_list_get_head(list);
   exec_node_remove(first);
   return first;
}

// Moves all the items of `source` to the end of `list`.
static inline void
exec_list_append(struct exec_list *list, struct exec_list *source)
{
   exec_node_insert_list_before(&list->tail_sentinel, source);
}

// Moves all the items of `source` to the start of `list`.
static inline void
exec_list_prepend(struct exec_list *list, struct exec_list *source)
{
   exec_node_insert_list_after(&list->head_sentinel, source);
}

// Makes `target` a list of the items of `list`, whatever it held, and leaves `list` empty.
static inline void
exec_list_move_nodes_to(struct exec_list *list, struct exec_list *target)
{
   exec_list_make_empty(target);
   exec_list_append(target, list);
}

// Asserts that every link of a list has its link back.
static inline void
exec_list_validate(const struct exec_list *list)
{
   const struct exec_node *node = &list->head_sentinel;
   assert(!node->prev);
   for (; node->next; node = node->next)
      assert(node->next->prev == node);
   assert(node == &list->tail_sentinel);
}

// The struct whose member `field` is `node`.
#define exec_node_data(Type, node, field) ((Type *)(void *)((char *)(node) - offsetof(Type, field)))

// The struct that holds a node, or NULL at the sentinel that a walk in that direction ends on.
#define exec_node_data_forward(Type, node, field) ((node)->next ? exec_node_data(Type, node, field) : NULL)
#define exec_node_data_backward(Type, node, field) ((node)->prev ? exec_node_data(Type, node, field) : NULL)
#define exec_node_data_next(Type, item, field) exec_node_data_forward(Type, (item)->field.next, field)
#define exec_node_data_prev(Type, item, field) exec_node_data_backward(Type, (item)->field.prev, field)
#define exec_node_data_head(Type, list, field) exec_node_data_forward(Type, (list)->head_sentinel.next, field)
#define exec_node_data_tail(Type, list, field) exec_node_data_backward(Type, (list)->tail_sentinel.prev, field)

// Loops over the structs whose member `field` is in a list.
#define foreach_list_typed(Type, item, field, list) \
   foreach_list_typed_from(Type, item, field, list, (list)->head_sentinel.next)
#define foreach_list_typed_reverse(Type, item, field, list) \
   foreach_list_typed_from_reverse(Type, item, field, list, (list)->tail_sentinel.prev)
#define foreach_list_typed_from(Type, item, field, list, start) \
   for (Type *item = exec_node_data_forward(Type, start, field); item; item = exec_node_data_next(Type, item, field))
#define foreach_list_typed_from_reverse(Type, item, field, list, start) \
   for (Type *item = exec_node_data_backward(Type, start, field); item; item = exec_node_data_prev(Type, item, field))

// The body of a _safe loop may remove or free its item.
#define foreach_list_typed_safe(Type, item, field, list)                          \
   for (Type *item = exec_node_data_head(Type, list, field), *item##_next = item; \
        item && (item##_next = exec_node_data_next(Type, item, field), 1); item = item##_next)
#define foreach_list_typed_reverse_safe(Type, item, field, list)                  \
   for (Type *item = exec_node_data_tail(Type, list, field), *item##_prev = item; \
        item && (item##_prev = exec_node_data_prev(Type, item, field), 1); item = item##_prev)

#endif
