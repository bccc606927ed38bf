/* A workload for each function that both Mesa and nirlayout have. checks/speed/calls.py holds the goals. */
#pragma once

#include <string.h>

#include "mesa_reference.h"

/* What one call needs. An input fills in the fields that its workloads use. */
struct arguments {
   const glsl_type *type, *other;
   glsl_struct_field *fields;
   enum glsl_base_type base;
   unsigned number, index;
   char *text;
   void *block;
   nir_shader *shader;
   nir_variable *variable;
   nir_xfb_info *captures;
   struct exec_list list;
   struct exec_node node;
   struct blob blob;
   struct blob_reader reader;
};

enum input_traits {
   /* It has no size, so it is measured once. */
   FIXED = 0,
   /* It is measured at each size. */
   SIZED = 1,
   /* A call changes it or allocates, so each batch starts from a new context and an empty type cache. */
   SPENT = 2,
};

struct input {
   const char *name;
   unsigned traits;
   void (*prepare)(struct arguments *a);
};

/* How many members, variables or items an input has. */
extern unsigned size;
/* The parent of all that an input or a call allocates. */
extern void *context;
/* For results that nothing reads. */
extern unsigned first_result, second_result;

unsigned below(unsigned bound);
#define ONE_OF(type, ...) ((type[]){__VA_ARGS__})[below(sizeof((type[]){__VA_ARGS__}) / sizeof(type))]

void add_workload(const char *function, const struct input *input, void (*batch)(struct arguments *, unsigned));

#define INPUT(name, traits)                                          \
   static void prepare_##name(struct arguments *a);                  \
   static const struct input name = {#name, traits, prepare_##name}; \
   static void prepare_##name(struct arguments *a)

/* Calls `function` with the arguments that follow, which can use `a`. The call goes through a pointer
 * that the compiler cannot see, so that it is made even where Mesa's header has the function inline. */
#define TIME(function, input, ...)                                                   \
   static void batch_##function##_##input(struct arguments *a, unsigned count)       \
   {                                                                                 \
      __auto_type call = function;                                                   \
      __asm__("" : "+r"(call));                                                      \
      for (const struct arguments *end = a + count; a < end; a++)                    \
         call(__VA_ARGS__);                                                          \
   }                                                                                 \
   __attribute__((constructor)) static void add_##function##_##input(void)           \
   {                                                                                 \
      add_workload(#function, &input, batch_##function##_##input);                   \
   }
