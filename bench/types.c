/* Asking about types, finding them and making them. */
#include "bench.h"

#define MAX_MEMBERS 6
#define DEPTH 3
#define NEW_STRUCTS 10000
#define NEW_LENGTHS 64

/* A struct written out ahead of time, so that drawing it is not timed. */
struct description {
   char name[16];
   unsigned count;
   glsl_struct_field fields[MAX_MEMBERS];
   /* Which member takes the struct of the level below, and as an array of how many (0: not an array). */
   unsigned nested_member, nested_length;
};

static const glsl_type *types[VARIETY];
static unsigned numbers[VARIETY];
static enum glsl_base_type bases[VARIETY];
static struct description flat[VARIETY], nested[NEW_STRUCTS][DEPTH];

static enum glsl_base_type
random_base(void)
{
   static const enum glsl_base_type common[] = {
      GLSL_TYPE_FLOAT, GLSL_TYPE_FLOAT, GLSL_TYPE_FLOAT, GLSL_TYPE_INT, GLSL_TYPE_UINT, GLSL_TYPE_DOUBLE,
   };
   return common[below(ARRAY_SIZE(common))];
}

static const glsl_type *
random_number(void)
{
   unsigned rows = 1 + below(4);
   if (rows > 1 && below(4) == 0)
      return glsl_matrix_type(GLSL_TYPE_FLOAT, rows, 2 + below(3));
   return glsl_vector_type(random_base(), rows);
}

static void
describe(struct description *description, unsigned id, unsigned min_members)
{
   static const char *const names[MAX_MEMBERS] = {"position", "normal", "uv", "colour", "weights", "flags"};
   snprintf(description->name, sizeof(description->name), "Struct%u", id);
   description->count = min_members + below(MAX_MEMBERS - min_members + 1);
   for (unsigned i = 0; i < description->count; i++)
      description->fields[i] = plain_field(random_number(), names[i]);
   description->nested_member = below(description->count);
   description->nested_length = below(2) ? 0 : 2 + below(3);
}

static const glsl_type *
make_struct(const struct description *description)
{
   return glsl_struct_type(description->fields, description->count, description->name, false);
}

static const glsl_type *
make_nested(struct description levels[DEPTH])
{
   const glsl_type *type = make_struct(&levels[0]);
   for (struct description *level = levels + 1; level < levels + DEPTH; level++) {
      level->fields[level->nested_member].type =
         level->nested_length ? glsl_array_type(type, level->nested_length, 0) : type;
      type = make_struct(level);
   }
   return type;
}

static void
describe_nested(void)
{
   for (unsigned i = 0; i < NEW_STRUCTS * DEPTH; i++)
      describe(&nested[i / DEPTH][i % DEPTH], i, 2);
}

static void
prepare_nested(void)
{
   describe_nested();
   for (unsigned i = 0; i < VARIETY; i++)
      types[i] = make_nested(nested[i]);
}

static void
prepare_numbers(void)
{
   for (unsigned i = 0; i < VARIETY; i++) {
      types[i] = random_number();
      bases[i] = random_base();
      numbers[i] = 1 + below(4);
   }
}

static void
prepare_flat(void)
{
   for (unsigned i = 0; i < VARIETY; i++)
      describe(&flat[i], i, 1);
}

/* Half numbers and half structs, with lengths that make every array a different type. */
static void
prepare_elements(void)
{
   prepare_flat();
   for (unsigned i = 0; i < VARIETY; i++) {
      types[i] = below(2) ? random_number() : make_struct(&flat[i]);
      numbers[i] = 1 + i;
   }
}

static unsigned
natural_size(const glsl_type *type)
{
   unsigned size, align;
   glsl_get_natural_size_align_bytes(type, &size, &align);
   return size + align;
}

PASS(floor_pass, call_and_load(types[i]))
PASS(std140_size, glsl_get_std140_size(types[i], false))
PASS(std430_size, glsl_get_std430_size(types[i], false))
PASS(std430_type, glsl_get_explicit_std430_type(types[i], false))
PASS(bare_type, glsl_get_bare_type(types[i]))
PASS(attribute_slots, glsl_count_attribute_slots(types[i], false))
PASS(find_array, glsl_array_type(types[i], numbers[i], 0))
PASS(find_struct, make_struct(&flat[i]))
PASS(vector_type, glsl_vector_type(bases[i], numbers[i]))
PASS(is_vector_or_scalar, glsl_type_is_vector_or_scalar(types[i]))
PASS(length, glsl_get_length(types[i]))
PASS(bit_size, glsl_get_bit_size(types[i]))
PASS(component_slots, glsl_get_component_slots(types[i]))
PASS(contains_64bit, glsl_type_contains_64bit(types[i]))
PASS(natural_sizes, natural_size(types[i]))

static void
new_arrays(void)
{
   for (unsigned round = 0; round < NEW_LENGTHS; round++) {
      for (unsigned i = 0; i < VARIETY; i++)
         KEEP(glsl_array_type(types[i], numbers[i] + round * VARIETY, 0));
   }
}

static void
new_structs(void)
{
   for (unsigned i = 0; i < NEW_STRUCTS; i++) {
      const glsl_type *type = make_nested(nested[i]);
      KEEP(glsl_count_attribute_slots(type, false));
      KEEP(glsl_get_explicit_std430_type(type, false));
   }
}

const struct workload type_workloads[] = {
   {"floor", WARM, prepare_numbers, floor_pass, VARIETY},
   {"nested-std140-size", WARM, prepare_nested, std140_size, VARIETY},
   {"nested-std430-size", WARM, prepare_nested, std430_size, VARIETY},
   {"nested-std430-type", WARM, prepare_nested, std430_type, VARIETY},
   {"nested-bare-type", WARM, prepare_nested, bare_type, VARIETY},
   {"nested-attribute-slots", WARM, prepare_nested, attribute_slots, VARIETY},
   {"find-array", WARM, prepare_elements, find_array, VARIETY},
   {"find-array-two-threads", WARM_ON_TWO_THREADS, prepare_elements, find_array, VARIETY},
   {"find-struct", WARM, prepare_flat, find_struct, VARIETY},
   {"find-struct-two-threads", WARM_ON_TWO_THREADS, prepare_flat, find_struct, VARIETY},
   {"new-array", COLD, prepare_elements, new_arrays, NEW_LENGTHS * VARIETY},
   {"new-nested-struct", COLD, describe_nested, new_structs, NEW_STRUCTS},
   {"simple-vector-type", WARM, prepare_numbers, vector_type, VARIETY},
   {"simple-is-vector-or-scalar", WARM, prepare_numbers, is_vector_or_scalar, VARIETY},
   {"simple-length", WARM, prepare_numbers, length, VARIETY},
   {"simple-bit-size", WARM, prepare_numbers, bit_size, VARIETY},
   {"simple-attribute-slots", WARM, prepare_numbers, attribute_slots, VARIETY},
   {"simple-component-slots", WARM, prepare_numbers, component_slots, VARIETY},
   {"simple-contains-64bit", WARM, prepare_numbers, contains_64bit, VARIETY},
   {"simple-natural-size", WARM, prepare_numbers, natural_sizes, VARIETY},
   {"simple-std430-size", WARM, prepare_numbers, std430_size, VARIETY},
   {0},
};
