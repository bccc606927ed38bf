/* The questions about types and blobs that a prototype does not suggest. SPDX-License-Identifier: MIT */
#include <stdlib.h>

#include "harness.h"

static void
make_one_of_each(void)
{
   const glsl_struct_field field = member(&glsl_type_builtin_float, "a");
   CALL(note_type(glsl_array_type(field.type, 2, 0)));
   CALL(note_type(glsl_simple_explicit_type(GLSL_TYPE_FLOAT, 2, 2, 16, false, 0)));
   CALL(note_type(glsl_struct_type(&field, 1, "S", false)));
   CALL(note_type(glsl_interface_type(&field, 1, GLSL_INTERFACE_PACKING_STD140, false, "S")));
   CALL(note_type(glsl_subroutine_type("S")));
   CALL(note_type(glsl_cmat_type(&(struct glsl_cmat_description){.element_type = GLSL_TYPE_FLOAT})));
}

QUESTIONS(glsl_type_singleton_init_or_ref)
{
   for (unsigned round = 0; round < 2; round++) {
      make_one_of_each();
      CALL(glsl_type_singleton_init_or_ref());
      make_one_of_each();
      CALL(glsl_type_singleton_decref());
   }
   make_one_of_each();
}

QUESTIONS(glsl_type_singleton_decref)
{
   CALL(glsl_type_singleton_decref());
   make_one_of_each();
   CALL(glsl_type_singleton_decref());
   forget_types();
   CALL(glsl_type_singleton_init_or_ref());
   make_one_of_each();
}

QUESTIONS(glsl_type_builtin_names)
{
   for (unsigned i = 0; i < builtin_count; i++)
      CALL(note_type(builtins[i]));
}

/* Each sample record is made again from a copy of its members, which must not be kept. */
static void
remake_records(const glsl_type *(*make)(const glsl_struct_field *, unsigned, const char *, unsigned), unsigned ways)
{
   for (unsigned i = 0; i < sample_count; i++) {
      const glsl_type *record = samples[i];
      if (!glsl_type_is_struct_or_ifc(record))
         continue;
      glsl_struct_field fields[8];
      char text[ARRAY_SIZE(fields) + 1][16];
      for (unsigned way = 0; way < ways; way++) {
         strcpy(text[record->length], glsl_get_type_name(record));
         for (unsigned j = 0; j < record->length; j++) {
            memcpy(&fields[j], &record->fields.structure[j], sizeof(fields[j]));
            fields[j].name = strcpy(text[j], fields[j].name);
         }
         note_type(record);
         note_number(way);
         CALL({
            const glsl_type *made = make(fields, record->length, text[record->length], way);
            memset(text, 0, sizeof(text));
            memset(fields, 0, sizeof(fields));
            note_type(made);
         });
      }
   }
   for (unsigned i = 0; i < pair_count; i++) {
      if (glsl_type_is_struct_or_ifc(pairs[i].first))
         CALL(note_type(pairs[i].first), note_type(pairs[i].second), note_number(pairs[i].first == pairs[i].second));
   }
}

static const glsl_type *
make_struct(const glsl_struct_field *fields, unsigned count, const char *name, unsigned way)
{
   return glsl_struct_type_with_explicit_alignment(fields, count, name, way % 2, alignments.values[way / 2]);
}

QUESTIONS(glsl_struct_type_with_explicit_alignment)
{
   remake_records(make_struct, 2 * alignments.count);
}

static const glsl_type *
make_block(const glsl_struct_field *fields, unsigned count, const char *name, unsigned way)
{
   return glsl_interface_type(fields, count, every_glsl_interface_packing.values[way / 2], way % 2, name);
}

QUESTIONS(glsl_interface_type)
{
   remake_records(make_block, 2 * every_glsl_interface_packing.count);
}

/* Lengths with each bit that a description may have. */
static const struct values cmat_lengths = VALUES(0, 1, 2, 16, 0x7f, 0x80, 0xff, 0x100, 0x8000, 0xffff);

static void
each_cmat(void (*ask)(const struct glsl_cmat_description *))
{
   EACH(element, every_glsl_base_type) EACH(scope, every_mesa_scope) EACH(use, every_glsl_cmat_use) {
      for (unsigned i = 0; element <= GLSL_TYPE_BOOL && i < 2 * cmat_lengths.count; i++) {
         struct glsl_cmat_description description = {.element_type = element, .scope = scope, .use = use};
         description.rows = cmat_lengths.values[i / 2];
         description.cols = cmat_lengths.values[(i / 2 + i % 2 * 3) % cmat_lengths.count];
         /* Before 26.1, Mesa's cache cannot hold a description that is all zeros. */
         const bool is_zero = !(element || scope || use || description.rows || description.cols);
         if (!is_zero && glsl_simple_type(element, 1, 1)->base_type == element)
            ask(&description);
      }
   }
}

static void
make_cmat(const struct glsl_cmat_description *description)
{
   note_bytes(description, sizeof(*description));
   CALL(note_type(glsl_cmat_type(description)));
}

QUESTIONS(glsl_cmat_type)
{
   each_cmat(make_cmat);
   make_cmat(&(struct glsl_cmat_description){.use = every_glsl_cmat_use.count});
}

/* Around the widths of the fields in a blob's first word. */
static const struct values edges =
   VALUES(0, 1, 0xfff, 0x1000, 0x1ffe, 0x1fff, 0x2000, 0x3ffe, 0x3fff, 0x4000, 0xfffe, 0xffff, 0x10000, 0xffffffff);
#define MOST_SHORT_MEMBERS 0xfffff

static void (*blob_question)(const glsl_type *type, unsigned lead);

static void
ask_about_cmat(const struct glsl_cmat_description *description)
{
   blob_question(glsl_cmat_type(description), 0);
}

/* In a shader's blob a type seldom starts at the beginning, or aligned, so `lead` bytes come first. */
static void
each_blob(void (*ask)(const glsl_type *type, unsigned lead))
{
   ask(NULL, 1);
   for (unsigned i = 0; i < sample_count; i++)
      ask(samples[i], i % 4);
   for (unsigned i = 0; i < pair_count; i += 2) {
      if (glsl_type_is_struct_or_ifc(pairs[i].second))
         ask(pairs[i].second, 0);
   }
   blob_question = ask;
   each_cmat(ask_about_cmat);

   glsl_struct_field field = member(&glsl_type_builtin_ivec2, "");
   EACH(first, edges) EACH(second, edges) {
      ask(glsl_array_type(field.type, first, second), 0);
      ask(glsl_simple_explicit_type(GLSL_TYPE_DOUBLE, 3, 2, first, first && second, 0), 0);
   }
   for (unsigned alignment = 1; alignment; alignment *= 2) {
      ask(glsl_simple_explicit_type(GLSL_TYPE_FLOAT, 4, 3, alignment, true, alignment), 0);
      ask(glsl_struct_type_with_explicit_alignment(&field, 1, "Aligned", false, alignment), 0);
   }

   glsl_struct_field *fields = malloc(MOST_SHORT_MEMBERS * sizeof(field));
   for (unsigned i = 0; i < MOST_SHORT_MEMBERS; i++)
      memcpy(&fields[i], &field, sizeof(field));
   ask(glsl_struct_type(fields, MOST_SHORT_MEMBERS, "Wide", false), 0);
   free(fields);
}

static void
encode(struct blob *blob, const glsl_type *type, unsigned lead)
{
   blob_init(blob);
   blob_write_bytes(blob, "...", lead);
   encode_type_to_blob(blob, type);
}

static void
note_name(const glsl_type *type)
{
   note_text(type ? glsl_get_type_name(type) : "NULL");
}

static void
ask_for_bytes(const glsl_type *type, unsigned lead)
{
   struct blob blob;
   note_name(type);
   CALL(encode(&blob, type, lead), note_bytes(blob.data + lead, blob.size - lead), blob_finish(&blob));
}

QUESTIONS(encode_type_to_blob)
{
   each_blob(ask_for_bytes);
}

static bool
is_8bit_float(const glsl_type *type)
{
   return type->base_type <= GLSL_TYPE_BOOL && glsl_get_bit_size(type) == 8 && !glsl_type_is_integer(type);
}

static void
decode(const struct blob *blob, const glsl_type *original, unsigned lead)
{
   struct blob_reader reader;
   blob_reader_init(&reader, blob->data, blob->size);
   blob_skip_bytes(&reader, lead);
   const glsl_type *type = decode_type_from_blob(&reader);
   if (type != original)
      note_type(type);
   if (reader.overrun || reader.current != reader.end)
      note_number(reader.end - reader.current);
}

static void
ask_to_decode(const glsl_type *type, unsigned lead)
{
   struct blob blob;
   if (STOPS(encode(&blob, type, lead)))
      return;
   note_name(type);
   /* Before 26.1, Mesa cannot read the 8-bit floats that it writes. The library can. */
   if (type && holds(type, is_8bit_float))
      CALL((void)STOPS(decode(&blob, type, lead)));
   else
      CALL(decode(&blob, type, lead));
   blob_finish(&blob);
}

QUESTIONS(decode_type_from_blob)
{
   each_blob(ask_to_decode);

   /* The blob of void is its base type alone, which shows where the others go. */
   struct blob blob;
   encode(&blob, &glsl_type_builtin_void, 0);
   const uint32_t lowest_bit = *(uint32_t *)blob.data / GLSL_TYPE_VOID;
   for (unsigned base_type = GLSL_TYPE_ERROR; base_type < 32; base_type++) {
      *(uint32_t *)blob.data = base_type * lowest_bit;
      note_number(base_type);
      CALL(decode(&blob, NULL, 0));
   }
}
