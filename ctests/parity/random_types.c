/* Seeded random types. */
#include "parity.h"

#define MAX_MEMBERS 6

/* Most questions have an answer only for some types, so each type is drawn in one of these styles. */
enum style {
   PLAIN,    /* what a GLSL block holds */
   DECLARED, /* with offsets and strides throughout, as from SPIR-V */
   OPAQUE,   /* with samplers, textures and images */
   WILD,     /* anything */
};

/* Few names, so that records collide. One has the bracket that array names are rearranged around. */
static const char *const type_names[] = {"S", "Light", "Block", "", "Odd[1]x", "gr\303\266\303\237e", "vec4"};
static const char *const member_names[] = {"a", "b", "uv", "weight", "position", "", "a_rather_longer_name"};

static const glsl_type *
random_number(enum style style)
{
   static const enum glsl_base_type common[] = {
      GLSL_TYPE_FLOAT, GLSL_TYPE_FLOAT, GLSL_TYPE_INT, GLSL_TYPE_UINT, GLSL_TYPE_DOUBLE,
   };
   static const enum glsl_base_type of_matrices[] = {GLSL_TYPE_FLOAT, GLSL_TYPE_DOUBLE, GLSL_TYPE_FLOAT16};
   static const unsigned wide[] = {5, 8, 16};

   bool is_matrix = ONE_IN(4);
   enum glsl_base_type base = is_matrix ? PICK(of_matrices) : ONE_IN(3) ? below(GLSL_TYPE_BOOL + 1) : PICK(common);
   unsigned columns = is_matrix ? 2 + below(3) : 1;
   unsigned rows = is_matrix ? 2 + below(3) : style == WILD && ONE_IN(6) ? PICK(wide) : 1 + below(4);

   if (style == DECLARED && is_matrix) {
      unsigned stride = 32 + 16 * below(2);
      return glsl_explicit_matrix_type(glsl_matrix_type(base, rows, columns), stride, ONE_IN(2));
   }
   if (style == WILD && rows > 1 && ONE_IN(3)) {
      unsigned alignment = ONE_IN(2) ? 0 : 1u << below(7);
      unsigned stride = alignment ? alignment * below(3) : 4 + 4 * below(16);
      return glsl_simple_explicit_type(base, rows, columns, stride, is_matrix && ONE_IN(2), alignment);
   }
   return glsl_simple_type(base, rows, columns);
}

static const glsl_type *
random_cmat(void)
{
   struct glsl_cmat_description description = {0};
   description.element_type = below(GLSL_TYPE_BOOL);
   description.scope = below(SCOPE_DEVICE + 1);
   description.rows = below(256);
   description.cols = below(256);
   description.use = below(GLSL_CMAT_USE_ACCUMULATOR + 1);
   return glsl_cmat_type(&description);
}

static const glsl_type *
random_leaf(enum style style)
{
   if (style < OPAQUE || !ONE_IN(3))
      return random_number(style);
   if (style == WILD && ONE_IN(2)) {
      unsigned kind = below(3);
      return kind == 0 ? glsl_atomic_uint_type() : kind == 1 ? random_cmat() : glsl_subroutine_type(PICK(type_names));
   }
   for (;;) {
      const glsl_type *type = builtins[below(BUILTIN_COUNT)].type;
      if (!lacks(type, HAS_HANDLE))
         return type;
   }
}

#define QUALIFIER_COUNT 19

/* Gives one qualifier a random value, which may be the one it had. */
static void
requalify(glsl_struct_field *field, unsigned qualifier)
{
   switch (qualifier) {
   case 0: field->name = PICK(member_names); break;
   case 1: field->location = (int)below(40) - 1; break;
   case 2: field->component = (int)below(5) - 1; break;
   case 3: field->xfb_buffer = (int)below(5) - 1; break;
   case 4: field->xfb_stride = 4 * below(32); break;
   case 5: field->image_format = below(100); break;
   case 6: field->interpolation = below(5); break;
   case 7: field->matrix_layout = below(3); break;
   case 8: field->precision = below(4); break;
   case 9: field->centroid ^= 1; break;
   case 10: field->sample ^= 1; break;
   case 11: field->patch ^= 1; break;
   case 12: field->memory_read_only ^= 1; break;
   case 13: field->memory_write_only ^= 1; break;
   case 14: field->memory_coherent ^= 1; break;
   case 15: field->memory_volatile ^= 1; break;
   case 16: field->memory_restrict ^= 1; break;
   case 17: field->explicit_xfb_buffer ^= 1; break;
   case 18: field->implicit_sized_array ^= 1; break;
   }
}

const glsl_type *
random_record(const glsl_struct_field *fields, unsigned count, bool interface)
{
   const char *name = PICK(type_names);
   if (interface) {
      enum glsl_interface_packing packing = below(4);
      return glsl_interface_type(fields, count, packing, ONE_IN(3), name);
   }
   bool packed = ONE_IN(6);
   return ONE_IN(6) ? glsl_struct_type_with_explicit_alignment(fields, count, name, packed, 1u << below(8))
                    : glsl_struct_type(fields, count, name, packed);
}

static const glsl_type *random_type(enum style style, unsigned depth, bool outermost);

static const glsl_type *
random_array(enum style style, unsigned depth)
{
   const glsl_type *element = random_type(style, depth - 1, false);
   unsigned length = ONE_IN(12) ? 0 : 1 + below(6);
   unsigned stride = style == WILD && ONE_IN(4) ? 4 * below(20) : 0;
   if (style == DECLARED)
      stride = round_up(glsl_get_explicit_size(element, false), 4u << below(3));
   return glsl_array_type(element, length, stride);
}

static const glsl_type *
random_members(enum style style, unsigned depth, bool outermost)
{
   glsl_struct_field fields[MAX_MEMBERS];
   unsigned count = style == WILD && ONE_IN(10) ? 0 : 1 + below(MAX_MEMBERS);
   unsigned end = 0;

   for (unsigned i = 0; i < count; i++) {
      const glsl_type *type = random_type(style, depth - 1, false);
      fields[i] = plain_field(type, PICK(member_names));
      if (ONE_IN(8))
         fields[i].matrix_layout = below(3);
      while (ONE_IN(3))
         requalify(&fields[i], below(QUALIFIER_COUNT));

      if (style == DECLARED) {
         fields[i].offset = round_up(end, 4u << below(3));
         end = fields[i].offset + glsl_get_explicit_size(type, false);
      } else if (ONE_IN(16)) {
         fields[i].offset = 256 * i + 4 * below(8);
      }
   }
   if (style == DECLARED && ONE_IN(4)) {
      /* SPIR-V may list members out of order. */
      glsl_struct_field first = fields[0];
      fields[0] = fields[count - 1];
      fields[count - 1] = first;
   }
   return random_record(count ? fields : NULL, count, outermost ? ONE_IN(3) : style == WILD && ONE_IN(6));
}

static const glsl_type *
random_type(enum style style, unsigned depth, bool outermost)
{
   if (depth == 0 || (!outermost && ONE_IN(2)))
      return random_leaf(style);
   return ONE_IN(3) ? random_array(style, depth) : random_members(style, depth, outermost);
}

/* Lengths, strides and alignments on both sides of what a blob's first word can hold. */
static const glsl_type *
random_outsized_type(void)
{
   unsigned near = below(3) - 1;
   unsigned alignment = 1u << (12 + below(6));
   glsl_struct_field field = plain_field(random_number(PLAIN), "a");
   switch (below(5)) {
   case 0: return glsl_array_type(field.type, 0x1fff + near, ONE_IN(2) ? 0 : 0x3fff + near);
   case 1: return glsl_array_type(field.type, 3, 0x3fff + near);
   case 2: return glsl_simple_explicit_type(GLSL_TYPE_FLOAT, 3, 2, 0xffff + near, ONE_IN(2), 0);
   case 3: return glsl_simple_explicit_type(GLSL_TYPE_DOUBLE, 3, 1, alignment * below(2), false, alignment);
   default: return glsl_struct_type_with_explicit_alignment(&field, 1, "Page", false, alignment);
   }
}

/* The same type again, or one with one change somewhere inside. */
static const glsl_type *
near_twin(const glsl_type *t)
{
   if (glsl_type_is_array(t)) {
      const glsl_type *element = near_twin(t->fields.array);
      unsigned length = t->length + ONE_IN(8);
      return glsl_array_type(element, length, ONE_IN(8) ? 64 : t->explicit_stride);
   }
   if (!glsl_type_is_struct_or_ifc(t) || t->length == 0)
      return ONE_IN(4) ? random_number(PLAIN) : t;

   glsl_struct_field fields[MAX_MEMBERS];
   memcpy(fields, t->fields.structure, t->length * sizeof(*fields));
   glsl_struct_field *field = &fields[below(t->length)];
   const char *name = glsl_get_type_name(t);
   switch (below(8)) {
   case 0: return random_record(fields, t->length, glsl_type_is_interface(t) != ONE_IN(4));
   case 1: name = PICK(type_names); break;
   case 2: field->offset += 4; break;
   case 3: field->precision = below(4); break;
   case 4:
   case 5: field->type = near_twin(field->type); break;
   default: requalify(field, below(QUALIFIER_COUNT));
   }
   return glsl_type_is_struct(t)
             ? glsl_struct_type_with_explicit_alignment(fields, t->length, name, t->packed, t->explicit_alignment)
             : glsl_interface_type(fields, t->length, t->interface_packing, t->interface_row_major, name);
}

static void
compare_with(const glsl_type *t, const glsl_type *twin)
{
   say_type("twin", twin);
   ASK(glsl_type_compare_no_precision(t, twin));
   ASK(glsl_type_compare_no_precision(twin, t));
   for (unsigned match = 0; glsl_type_is_struct_or_ifc(t) && match < 8; match++)
      ASK(glsl_record_compare(t, twin, match & 1, match & 2, match & 4));
}

void
random_types(void)
{
   static const enum style styles[] = {PLAIN, PLAIN, DECLARED, OPAQUE, WILD, WILD};
   for (unsigned i = 0; i < CASES_PER_CHUNK; i++) {
      begin_case("type", i);
      enum style style = PICK(styles);
      /* The bare leaves of the other styles are built-in types, which have their own section. */
      unsigned depth = style == WILD ? below(5) : 1 + below(4);
      const glsl_type *type = ONE_IN(50) ? random_outsized_type() : random_type(style, depth, true);
      ask_everything(type);
      compare_with(type, near_twin(type));
   }
}
