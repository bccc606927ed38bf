/* The types and numbers that functions are called with. SPDX-License-Identifier: MIT */
#include "harness.h"

#define RANDOM_TYPES 1500

const glsl_type *samples[8192];
struct pair pairs[65536];
unsigned sample_count, pair_count;

const struct values counts = VALUES(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 15, 16, 17);
const struct values strides = VALUES(0, 1, 16, 24);
const struct values alignments = VALUES(0, 1, 3, 8);
const struct values booleans = VALUES(0, 1);
const char *const names[] = {"a", "b", "ab", "gl_Position", "gl_PointSize", "", "gr\xc3\xb6\xc3\x9f", "%s[2]"};

static unsigned
component_bytes(const glsl_type *type)
{
   if (type->vector_elements == 0 || type->base_type > GLSL_TYPE_IMAGE || type->base_type == GLSL_TYPE_BOOL)
      return 4;
   return glsl_get_bit_size(type) / 8;
}

/* Callbacks such as drivers have, and some that Mesa's assertions refuse. */
#define SIZER(name, size_in_bytes, alignment_in_bytes)                           \
   static void name(const glsl_type *type, unsigned *size, unsigned *alignment) \
   {                                                                             \
      const unsigned component = component_bytes(type);                          \
      const unsigned rows = type->vector_elements + type->length;                \
      *size = size_in_bytes;                                                     \
      *alignment = alignment_in_bytes;                                           \
   }

SIZER(packed, component * rows, component)
SIZER(aligned, component * rows, component * (rows > 2 ? 4 : MAX2(rows, 1)))
SIZER(padded, component * rows + (rows > 1), component << (rows > 1))
SIZER(in_slots, component * rows, 16)
SIZER(in_bytes, component * rows, rows > 1 ? 1 : component)
SIZER(in_words, MAX2(component, 4) * rows, 4)

const glsl_type_size_align_func sizers[] = {packed, aligned, padded, in_slots, in_bytes, in_words};

glsl_struct_field
member(const glsl_type *type, const char *name)
{
   glsl_struct_field field;
   memset(&field, 0, sizeof(field));
   field.type = type;
   field.name = name;
   field.location = field.component = field.offset = -1;
   return field;
}

/* Whether the type passes the test, or any type in it does. */
bool
holds(const glsl_type *type, bool (*test)(const glsl_type *))
{
   if (test(type))
      return true;
   if (type->base_type == GLSL_TYPE_ARRAY)
      return holds(type->fields.array, test);
   const bool has_members = type->base_type == GLSL_TYPE_STRUCT || type->base_type == GLSL_TYPE_INTERFACE;
   for (unsigned i = 0; has_members && i < type->length; i++) {
      if (holds(type->fields.structure[i].type, test))
         return true;
   }
   return false;
}

static const glsl_type *
add(const glsl_type *type)
{
   return samples[sample_count++] = type;
}

/* Both sides must have as many samples, whichever of them an assertion stops. */
#define TRY_ADDING(...)                          \
   do {                                          \
      if (STOPS(add(__VA_ARGS__)))               \
         add(&glsl_type_builtin_void);           \
   } while (0)

/* Mesa's caches ignore some of a member's bits, so records that share no name cannot be taken for each other. */
static const char *
new_name(void)
{
   static char name[16];
   static unsigned serial;
   snprintf(name, sizeof(name), "S%u", serial++);
   return name;
}

static bool
is_number(const glsl_type *type)
{
   return type->base_type <= GLSL_TYPE_BOOL;
}

static const glsl_type *
with_layout(const glsl_type *bare, unsigned stride, bool row_major, unsigned alignment)
{
   return glsl_simple_explicit_type(bare->base_type, bare->vector_elements, bare->matrix_columns, stride, row_major,
                                    alignment);
}

static void
add_leaves(void)
{
   for (unsigned i = 0; i < builtin_count; i++) {
      const glsl_type *type = add(builtins[i]);
      if (is_number(type) && type->vector_elements > 1 && (type->matrix_columns > 1 || i % 3 == 0)) {
         const bool is_matrix = type->matrix_columns > 1;
         add(with_layout(type, 16, false, 0));
         add(with_layout(type, 64, is_matrix, 32));
         add(with_layout(type, 0, is_matrix && i % 2, 8));
      }
   }
   add(glsl_subroutine_type("shade"));
   add(glsl_cmat_type(&(struct glsl_cmat_description){.element_type = GLSL_TYPE_FLOAT16, .rows = 16, .cols = 8}));
   add(glsl_cmat_type(&(struct glsl_cmat_description){.element_type = GLSL_TYPE_INT, .rows = 3, .cols = 200}));
}

/* Each kind of leaf in arrays and in records, and after a member that leaves it unaligned. */
static void
add_wrapped(unsigned leaves)
{
   unsigned char seen[256] = {0};
   for (unsigned i = 0; i < leaves; i++) {
      const glsl_type *leaf = samples[i];
      if (seen[leaf->base_type]++ >= 4 && i % 8 != 0)
         continue;
      add(glsl_array_type(leaf, 0, i % 2 * 16));
      add(glsl_array_type(add(glsl_array_type(leaf, 3, 0)), 2, 0));
      add(glsl_array_type(leaf, 1 + i % 2, 4 << i % 5));
      glsl_struct_field fields[] = {member(&glsl_type_builtin_float, "a"), member(leaf, "b")};
      add(glsl_array_type(add(glsl_struct_type(fields, 2, new_name(), false)), 2, 0));
      add(glsl_interface_type(fields + 1, 1, i % 4, i % 3 == 0, new_name()));
   }
   add(glsl_struct_type(NULL, 0, "Empty", false));
   add(glsl_interface_type(NULL, 0, GLSL_INTERFACE_PACKING_STD430, false, "Empty"));
}

/* Most functions take only some types, so most samples keep to those. */
enum variety { GLSL_NUMBERS, WITH_HANDLES, WITH_QUALIFIERS, ANYTHING };

static const glsl_type *
random_leaf(enum variety variety, unsigned leaves)
{
   for (;;) {
      const glsl_type *type = samples[below(leaves)];
      if (variety == ANYTHING && ONE_IN(4))
         return type;
      if (is_number(type) && type->has_builtin_name && type->gl_type != 0)
         return type;
      if (variety == WITH_HANDLES && !is_number(type) && type->has_builtin_name && type->vector_elements == 1)
         return type;
   }
}

static const glsl_type *
random_type(enum variety variety, unsigned leaves, unsigned depth, bool is_outermost)
{
   const unsigned choice = depth == 0 ? 0 : is_outermost ? 2 + below(4) : below(5);
   if (choice < 2)
      return random_leaf(variety, leaves);
   if (choice == 2) {
      const glsl_type *element = random_type(variety, leaves, depth - 1, false);
      const unsigned length = variety >= WITH_QUALIFIERS && ONE_IN(4) ? 0 : 1 + below(4);
      return glsl_array_type(element, length, variety == ANYTHING && ONE_IN(3) ? 4 << below(5) : 0);
   }

   glsl_struct_field fields[5];
   const unsigned count = variety == ANYTHING && ONE_IN(12) ? 0 : 1 + below(ARRAY_SIZE(fields));
   for (unsigned i = 0; i < count; i++) {
      fields[i] = member(random_type(variety, leaves, depth - 1, false), names[(i + count) % ARRAY_SIZE(names)]);
      if (variety >= WITH_QUALIFIERS) {
         fields[i].matrix_layout = below(3);
         fields[i].offset = ONE_IN(3) ? i * 4 << below(9) : -1u;
         fields[i].location = below(40);
         fields[i].precision = below(4);
      }
   }
   if ((is_outermost || variety == ANYTHING) && ONE_IN(3)) {
      const unsigned packing = below(4);
      return glsl_interface_type(fields, count, packing, ONE_IN(2), new_name());
   }
   const unsigned alignment = variety >= WITH_QUALIFIERS && ONE_IN(4) ? 1 << below(7) : 0;
   return glsl_struct_type_with_explicit_alignment(fields, count, new_name(), ONE_IN(5), alignment);
}

static void
add_random(unsigned leaves)
{
   for (unsigned i = 0; i < RANDOM_TYPES; i++) {
      seed(i);
      const enum variety variety = i % 4;
      const glsl_type *type = add(random_type(variety, leaves, 1 + i / 4 % 4, true));
      unsigned size, alignment;
      if (i % 3 == 0)
         TRY_ADDING(glsl_get_explicit_std140_type(type, i % 5 == 0));
      else if (i % 3 == 1)
         TRY_ADDING(glsl_get_explicit_std430_type(type, i % 5 == 0));
      else if (variety < WITH_QUALIFIERS)
         TRY_ADDING(glsl_get_explicit_type_for_size_align(type, sizers[i / 12 % 3], &size, &alignment));
   }
}

static void
add_pair(const glsl_type *first, const glsl_type *second)
{
   pairs[pair_count++] = (struct pair){first, second};
   pairs[pair_count++] = (struct pair){second, first};
}

/* Two records as they are, in arrays, and as members. */
static void
add_twins(const glsl_type *first, const glsl_type *second)
{
   add_pair(first, second);
   add_pair(glsl_array_type(first, 2, 0), glsl_array_type(second, 2, 16));
   add_pair(glsl_array_type(first, 2, 0), glsl_array_type(second, 3, 0));
   const glsl_struct_field members[] = {member(first, "a"), member(second, "a")};
   add_pair(glsl_struct_type(&members[0], 1, "Outer", false), glsl_struct_type(&members[1], 1, "Outer", false));
}

/* Records that differ in one bit of one member, whatever Mesa uses that bit for. */
static void
add_twins_by_member(void)
{
   const glsl_struct_field usual[] = {member(&glsl_type_builtin_vec3, "a"), member(&glsl_type_builtin_mat2, "b")};
   const glsl_struct_field pointers = {.type = (void *)-1, .name = (void *)-1};
   for (unsigned bit = 0; bit < 8 * sizeof(usual); bit++) {
      const unsigned byte = bit / 8 % sizeof(usual[0]);
      if (((const uint8_t *)&pointers)[byte] == 0xff)
         continue;
      glsl_struct_field fields[2];
      memcpy(fields, usual, sizeof(usual));
      ((uint8_t *)fields)[bit / 8] ^= 1 << bit % 8;
      const char *name = new_name();
      const glsl_type *first = glsl_struct_type(usual, 2, name, false);
      add_twins(first, glsl_struct_type(fields, 2, name, false));
   }
}

/* Records that differ in anything else. */
static void
add_twins_by_header(void)
{
   const glsl_struct_field fields[] = {
      member(&glsl_type_builtin_vec3, "a"), member(&glsl_type_builtin_int, "b"), member(&glsl_type_builtin_vec3, "a"),
      member(&glsl_type_builtin_int, "ab"), member(&glsl_type_builtin_vec3, "a"), member(&glsl_type_builtin_uint, "b"),
   };
   const glsl_type *records[] = {
      glsl_struct_type(fields, 2, "Twin", false),
      glsl_struct_type(fields, 1, "Twin", false),
      glsl_struct_type(fields + 2, 2, "Twin", false),
      glsl_struct_type(fields + 4, 2, "Twin", false),
      glsl_struct_type(fields, 2, "Other", false),
      glsl_struct_type(fields, 2, "Twin", true),
      glsl_struct_type_with_explicit_alignment(fields, 2, "Twin", false, 16),
      glsl_interface_type(fields, 2, GLSL_INTERFACE_PACKING_STD140, false, "Twin"),
      glsl_interface_type(fields, 2, GLSL_INTERFACE_PACKING_STD140, true, "Twin"),
      glsl_interface_type(fields, 2, GLSL_INTERFACE_PACKING_STD430, false, "Twin"),
      glsl_interface_type(fields, 2, GLSL_INTERFACE_PACKING_STD140, false, "Other"),
   };
   for (unsigned i = 0; i < ARRAY_SIZE(records); i++) {
      for (unsigned j = 0; j <= i; j++)
         add_twins(records[i], records[j]);
   }
   glsl_struct_field precise = fields[0];
   precise.precision = GLSL_PRECISION_HIGH;
   add_twins(glsl_interface_type(fields, 1, 0, false, "Twin"), glsl_interface_type(&precise, 1, 0, false, "Twin"));
}

static bool
is_factor(const glsl_type *type)
{
   return (type->base_type == GLSL_TYPE_FLOAT || (type->base_type == GLSL_TYPE_DOUBLE && type->has_builtin_name)) &&
          type->vector_elements <= 4;
}

static void
add_pairs(unsigned leaves)
{
   for (unsigned i = 0; i < leaves; i++) {
      for (unsigned j = 0; j < i; j++) {
         if (is_factor(samples[i]) && is_factor(samples[j]))
            add_pair(samples[i], samples[j]);
      }
   }
   seed(RANDOM_TYPES);
   for (unsigned i = 0; i < sample_count; i++) {
      pairs[pair_count++] = (struct pair){samples[i], samples[i]};
      add_pair(samples[i], samples[below(sample_count)]);
   }
   add_twins_by_member();
   add_twins_by_header();
}

void
make_samples(void)
{
   add_leaves();
   const unsigned leaves = sample_count;
   add_wrapped(leaves);
   add_random(leaves);
   add_pairs(leaves);
}
