/* Which questions Mesa 25.2.6 can answer about a type. `compare --assertions` proves these tight enough. */
#include "parity.h"

static unsigned
traits_of(const glsl_type *type)
{
   static const unsigned by_base[GLSL_TYPE_ERROR + 1] = {
      [GLSL_TYPE_BFLOAT16] = HAS_NEW_FLOAT,
      [GLSL_TYPE_FLOAT_E4M3FN] = HAS_NEW_FLOAT | HAS_FLOAT8,
      [GLSL_TYPE_FLOAT_E5M2] = HAS_NEW_FLOAT | HAS_FLOAT8,
      [GLSL_TYPE_COOPERATIVE_MATRIX] = HAS_CMAT,
      [GLSL_TYPE_SAMPLER] = HAS_HANDLE,
      [GLSL_TYPE_TEXTURE] = HAS_HANDLE,
      [GLSL_TYPE_IMAGE] = HAS_HANDLE,
      [GLSL_TYPE_ATOMIC_UINT] = HAS_ATOMIC,
      [GLSL_TYPE_INTERFACE] = HAS_INTERFACE,
      [GLSL_TYPE_VOID] = HAS_VOID,
      [GLSL_TYPE_SUBROUTINE] = HAS_SUBROUTINE,
      [GLSL_TYPE_ERROR] = HAS_ERROR,
   };
   unsigned traits = by_base[type->base_type] | (type->vector_elements > 4 ? HAS_WIDE_VECTOR : 0);

   if (glsl_type_is_array(type)) {
      const glsl_type *element = type->fields.array;
      traits |= traits_of(element);
      traits |= glsl_type_is_matrix(element) ? HAS_MATRIX_ARRAY : 0;
      traits |= type->length == 0 && !glsl_type_is_scalar(element) ? HAS_UNSIZED_COMPOSITE : 0;
   } else if (glsl_type_is_struct_or_ifc(type)) {
      traits |= type->length == 0 ? HAS_EMPTY_RECORD : 0;
      for (unsigned i = 0; i < type->length; i++) {
         const glsl_struct_field *field = &type->fields.structure[i];
         traits |= traits_of(field->type);
         traits |= field->matrix_layout == GLSL_MATRIX_LAYOUT_ROW_MAJOR ? HAS_ROW_MAJOR_MEMBER : 0;
      }
   }
   return traits;
}

bool
lacks(const glsl_type *type, unsigned traits)
{
   return !(traits_of(type) & traits);
}

static unsigned
block_size(const glsl_type *type, enum block_rule rule, bool row_major)
{
   return (rule == STD140 ? glsl_get_std140_size : glsl_get_std430_size)(type, row_major);
}

static bool
is_row_major(const glsl_struct_field *field, bool inherited)
{
   return field->matrix_layout == GLSL_MATRIX_LAYOUT_INHERITED
             ? inherited
             : field->matrix_layout == GLSL_MATRIX_LAYOUT_ROW_MAJOR;
}

bool
has_block_alignment(const glsl_type *type, enum block_rule rule)
{
   return lacks(type, HAS_NO_BYTES | HAS_WIDE_VECTOR | HAS_INTERFACE | (rule == STD430 ? HAS_EMPTY_RECORD : 0));
}

bool
has_block_size(const glsl_type *type, enum block_rule rule, bool row_major)
{
   const glsl_type *inner = glsl_without_array(type);
   if (glsl_type_is_matrix(inner))
      return true;

   if (glsl_type_is_array(type)) {
      if (!(glsl_type_is_struct(inner) ? has_block_size(inner, rule, row_major) : has_block_alignment(inner, rule)))
         return false;
      /* A declared stride has to be the rule's. */
      const glsl_type *unstrided = glsl_array_type(type->fields.array, type->length, 0);
      return type == unstrided || block_size(unstrided, rule, row_major) == type->length * type->explicit_stride;
   }
   if (!glsl_type_is_struct_or_ifc(type))
      return glsl_type_is_vector_or_scalar(type) && type->explicit_stride == 0;

   for (unsigned i = 0; i < type->length; i++) {
      const glsl_struct_field *field = &type->fields.structure[i];
      if (!has_block_alignment(field->type, rule) ||
          !has_block_size(field->type, rule, is_row_major(field, row_major)))
         return false;
   }
   return type->length > 0 || rule == STD140;
}

bool
has_std430_stride(const glsl_type *type, bool row_major)
{
   return has_block_size(type, STD430, row_major) &&
          (type->explicit_stride == 0 || type->explicit_stride == glsl_get_std430_size(type, row_major));
}

bool
has_block_type(const glsl_type *type, enum block_rule rule, bool row_major)
{
   if (glsl_type_is_array(type)) {
      const glsl_type *element = type->fields.array;
      return has_block_type(element, rule, row_major) &&
             (rule == STD140 ? has_block_size(element, rule, row_major) : has_std430_stride(element, row_major));
   }
   if (!glsl_type_is_struct_or_ifc(type))
      return lacks(type, HAS_NO_BYTES);

   /* A declared offset may not lie inside the members before it. */
   unsigned end = 0;
   for (unsigned i = 0; i < type->length; i++) {
      const glsl_struct_field *field = &type->fields.structure[i];
      bool by_rows = is_row_major(field, row_major);
      if (!has_block_alignment(field->type, rule) || !has_block_type(field->type, rule, by_rows))
         return false;
      const glsl_type *laid_out =
         (rule == STD140 ? glsl_get_explicit_std140_type : glsl_get_explicit_std430_type)(field->type, by_rows);
      if (!has_block_size(laid_out, rule, by_rows) || (field->offset >= 0 && (unsigned)field->offset < end))
         return false;
      unsigned alignment =
         (rule == STD140 ? glsl_get_std140_base_alignment : glsl_get_std430_base_alignment)(laid_out, by_rows);
      end = round_up(field->offset >= 0 ? (unsigned)field->offset : end, alignment) +
            block_size(laid_out, rule, by_rows);
   }
   return true;
}

bool
has_explicit_size(const glsl_type *type, bool align_to_stride)
{
   if (glsl_type_is_array(type)) {
      const glsl_type *element = type->fields.array;
      if (type->length == 0 || align_to_stride)
         return true;
      return has_explicit_size(element, false) &&
             (type->explicit_stride == 0 || type->explicit_stride >= glsl_get_explicit_size(element, false));
   }
   for (unsigned i = 0; glsl_type_is_struct_or_ifc(type) && i < type->length; i++) {
      const glsl_struct_field *field = &type->fields.structure[i];
      if (field->offset < 0 || !has_explicit_size(field->type, false))
         return false;
   }
   return !glsl_type_is_matrix(type) || type->explicit_stride != 0;
}
