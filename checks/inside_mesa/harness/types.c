/* Prints the blobs of all built-in types and of seeded random ones, and their layouts. */
#include "seeded.h"
#include "shaders.h"
#include "util/blob.h"

/* builtins.inc is the list of the stock library's glsl_type_builtin_* symbols. */
static const glsl_type *const builtins[] = {
#include "builtins.inc"
};

/* Around the widths of the blob's packed fields. */
static const unsigned edges[] = {0, 1, 16, 0x1ffe, 0x1fff, 0x2000, 0x3ffe, 0x3fff, 0x4000, 0xfffe, 0xffff, 0x10000};
static const char *const names[] = {"", "a", "uv", "odd", "four", "gl_Position", "gr\xc3\xb6\xc3\x9f""e", "\xff%s"};

static const glsl_type *random_type(unsigned depth, bool plain);

static const glsl_type *
random_builtin(bool numeric)
{
   for (;;) {
      const glsl_type *type = PICK(builtins);
      /* Mesa's layout rules have no cases for these. */
      const bool is_small_float = type->base_type > GLSL_TYPE_FLOAT16 && type->base_type < GLSL_TYPE_DOUBLE;
      if (numeric ? type->base_type <= GLSL_TYPE_BOOL && type->vector_elements <= 4 && !is_small_float
                  : !glsl_type_is_error(type) && !glsl_type_is_void(type))
         return type;
   }
}

static unsigned
random_alignment(void)
{
   return one_in(2) ? 0 : 1u << below(17);
}

static glsl_struct_field
random_field(unsigned depth, bool plain)
{
   glsl_struct_field field = member(random_type(depth, plain), PICK(names));
   if (!plain) {
      field.location = (int)below(40) - 1;
      field.component = (int)below(5) - 1;
      field.offset = (int)PICK(edges) - 1;
      field.xfb_buffer = (int)below(5) - 1;
      field.xfb_stride = (int)PICK(edges) - 1;
      field.image_format = below(100);
      field.flags = below(1 << 20);
   }
   field.matrix_layout = below(3);
   return field;
}

static const glsl_type *
random_record(unsigned depth, bool plain)
{
   glsl_struct_field fields[5];
   const unsigned count = plain || !one_in(20) ? 1 + below(COUNT_OF(fields)) : 0;
   for (unsigned i = 0; i < count; i++)
      fields[i] = random_field(depth - 1, plain);
   char name[32];
   snprintf(name, sizeof(name), "%s%u", PICK(names), below(1 << 30));
   /* Mesa defines no alignment for a block. */
   if (!plain && one_in(3))
      return glsl_interface_type(fields, count, below(4), one_in(2), name);
   return glsl_struct_type_with_explicit_alignment(fields, count, name, one_in(4), plain ? 0 : random_alignment());
}

static const glsl_type *
random_explicit_matrix(void)
{
   const glsl_type *bare = random_builtin(true);
   const unsigned alignment = random_alignment();
   const unsigned stride = alignment ? alignment * (1 + below(3)) : 1 + PICK(edges);
   if (glsl_type_is_scalar(bare))
      return bare;
   return glsl_simple_explicit_type(bare->base_type, bare->vector_elements, bare->matrix_columns, stride,
                                    glsl_type_is_matrix(bare) && one_in(2), alignment);
}

/* A plain type is one that every layout rule is defined for. */
static const glsl_type *
random_type(unsigned depth, bool plain)
{
   if (depth && one_in(3))
      return random_record(depth, plain);
   if (depth && one_in(3)) {
      const glsl_type *element = random_type(depth - 1, plain);
      return plain ? glsl_array_type(element, 1 + below(5), 0) : glsl_array_type(element, PICK(edges), PICK(edges));
   }
   if (plain)
      return random_builtin(true);
   switch (below(8)) {
   case 0:
      return glsl_subroutine_type(PICK(names));
   case 1:
      return glsl_cmat_type(&(struct glsl_cmat_description){
         .element_type = random_builtin(true)->base_type,
         .scope = one_in(2) ? SCOPE_SUBGROUP : SCOPE_WORKGROUP,
         .rows = 1 + below(255),
         .cols = 1 + below(255),
         .use = below(4),
      });
   case 2:
   case 3:
      return random_explicit_matrix();
   default:
      return random_builtin(false);
   }
}

/* Stock Mesa before 26.1 encodes the eight-bit floats but cannot decode them. */
static bool
stock_can_decode(const glsl_type *type)
{
   type = glsl_without_array(type);
   if (!glsl_type_is_struct_or_ifc(type))
      return HOST_VERSION >= 2601 || !glsl_type_is_numeric(type) || glsl_type_is_integer(type) ||
             glsl_get_bit_size(type) != 8;
   for (unsigned i = 0; i < type->length; i++) {
      if (!stock_can_decode(glsl_get_struct_field(type, i)))
         return false;
   }
   return true;
}

static void
print_blob(const glsl_type *type)
{
   struct blob blob;
   blob_init(&blob);
   /* In a shader's blob a type seldom starts at the beginning, or aligned. */
   const unsigned lead = below(4);
   blob_write_bytes(&blob, "...", lead);
   encode_type_to_blob(&blob, type);
   REQUIRE(!blob.out_of_memory);
   printf("%s: ", glsl_get_type_name(type));
   for (size_t i = lead; i < blob.size; i++)
      printf("%02x", blob.data[i]);

   if (stock_can_decode(type)) {
      struct blob_reader reader;
      blob_reader_init(&reader, blob.data, blob.size);
      blob_skip_bytes(&reader, lead);
      const bool same = decode_type_from_blob(&reader) == type;
      printf(" decodes to itself %d, leaving %td", same, reader.end - reader.current);
   }
   printf("\n");
   blob_finish(&blob);
}

/* These depend on the numbers of base types and the places of flag bits, which differ between versions. */
static void
print_layouts(const glsl_type *type)
{
   printf("slots %u %u %u %u, holds %d %d %d\n", glsl_count_attribute_slots(type, false),
          glsl_count_dword_slots(type, false), glsl_get_component_slots(type), glsl_varying_count(type),
          glsl_type_contains_64bit(type), glsl_contains_integer(type), glsl_contains_double(type));
   for (int row_major = 0; row_major < 2; row_major++) {
      printf("std140 %u %u, std430 %u %u\n", glsl_get_std140_size(type, row_major),
             glsl_get_std140_base_alignment(type, row_major), glsl_get_std430_size(type, row_major),
             glsl_get_std430_base_alignment(type, row_major));
   }
   print_blob(glsl_get_explicit_std140_type(type, one_in(2)));
   print_blob(glsl_get_explicit_std430_type(type, one_in(2)));
   print_blob(glsl_get_bare_type(type));
}

/* Two structs whose members differ in one flag bit. */
static void
print_twins(void)
{
   glsl_struct_field field = random_field(0, false);
   const glsl_type *first = glsl_struct_type(&field, 1, "Twin", false);
   const unsigned bit = below(20);
   field.flags ^= 1u << bit;
   const glsl_type *second = glsl_struct_type(&field, 1, "Twin", false);
   printf("twins but for bit %u: same %d, equal %d, but for precision %d\n", bit, first == second,
          glsl_record_compare(first, second, true, true, true), glsl_type_compare_no_precision(first, second));
}

static void
print_case(void)
{
   static size_t next_builtin;
   const glsl_type *builtin = builtins[next_builtin++ % COUNT_OF(builtins)];

   glsl_type_singleton_init_or_ref();
   if (!glsl_type_is_error(builtin))
      print_blob(builtin);
   print_blob(random_type(4, false));
   print_layouts(random_type(3, true));
   print_twins();
   glsl_type_singleton_decref();
}

int
main(int argc, char **argv)
{
   run_cases(argc, argv, print_case);
}
