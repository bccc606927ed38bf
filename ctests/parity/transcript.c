/* What the program prints, and its digest. */
#include <stdarg.h>

#include "parity.h"

#define FNV_BASIS 0xcbf29ce484222325u
#define FNV_PRIME 0x100000001b3u

static uint64_t digest, random_state;
static bool echoing;
static const glsl_type *seen[4096];
static unsigned seen_count;

void
say(const char *format, ...)
{
   char text[1024];
   va_list arguments;
   va_start(arguments, format);
   int length = vsnprintf(text, sizeof(text), format, arguments);
   va_end(arguments);
   if (length >= (int)sizeof(text))
      die(text, "line is too long");

   for (int i = 0; i < length; i++)
      digest = (digest ^ (unsigned char)text[i]) * FNV_PRIME;
   if (echoing)
      fputs(text, stdout);
}

/* Each chunk has a type cache and a seed of its own, so any one can run alone. */
void
begin_chunk(const char *name, bool echo)
{
   glsl_type_singleton_init_or_ref();
   echoing = echo;
   digest = FNV_BASIS;
   seen_count = 0;
   say("chunk %s\n", name);
   random_state = digest;
}

uint64_t
end_chunk(void)
{
   glsl_type_singleton_decref();
   return digest;
}

unsigned
below(unsigned bound)
{
   return next_random(&random_state, bound);
}

void
begin_case(const char *kind, unsigned number)
{
   seen_count = 0;
   say("case %s %u\n", kind, number);
}

static void
say_member(const glsl_struct_field *field)
{
   say("member %s: location %d component %d offset %d xfb_buffer %d xfb_stride %d image_format %u "
       "flags %#x\n",
       field->name, field->location, field->component, field->offset, field->xfb_buffer,
       field->xfb_stride, (unsigned)field->image_format, field->flags);
   say_type("member type", field->type);
}

/* All public fields but name_id, which is an address or an offset into a private table. */
void
say_definition(const glsl_type *t)
{
   say("define %s: gl_type %#x base %u sampled %u dim %u shadow %u array %u packing %u row_major %u "
       "cmat %u,%u,%u,%u,%u packed %u builtin_name %u rows %u columns %u length %u stride %u "
       "alignment %u\n",
       glsl_get_type_name(t), t->gl_type, (unsigned)t->base_type, (unsigned)t->sampled_type,
       t->sampler_dimensionality, t->sampler_shadow, t->sampler_array, t->interface_packing,
       t->interface_row_major, t->cmat_desc.element_type, t->cmat_desc.scope, t->cmat_desc.rows,
       t->cmat_desc.cols, t->cmat_desc.use, t->packed, t->has_builtin_name, t->vector_elements,
       t->matrix_columns, t->length, t->explicit_stride, t->explicit_alignment);

   if (t->base_type == GLSL_TYPE_STRUCT || t->base_type == GLSL_TYPE_INTERFACE) {
      for (unsigned i = 0; i < t->length; i++)
         say_member(&t->fields.structure[i]);
   } else if (t->fields.array) {
      say_type("element type", t->fields.array);
   }
}

void
say_type(const char *label, const glsl_type *type)
{
   if (!type) {
      say("%s = NULL\n", label);
      return;
   }
   for (unsigned i = 0; type->has_builtin_name && i < BUILTIN_COUNT; i++) {
      if (builtins[i].type == type) {
         say("%s = &%s\n", label, builtins[i].symbol);
         return;
      }
   }

   unsigned number = 0;
   while (number < seen_count && seen[number] != type)
      number++;
   bool is_new = number == seen_count;
   say("%s = #%u %s\n", label, number, glsl_get_type_name(type));
   if (is_new) {
      if (seen_count == ARRAY_SIZE(seen))
         die(label, "too many types in one case");
      seen[seen_count++] = type;
      say_definition(type);
   }
}
