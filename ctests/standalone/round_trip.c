/* round-trip MODULE.spv...: stores and restores each entry point, and requires that nothing a driver can
 * see has changed, and that it links with its neighbours as before. Prints each blob's size and checksum,
 * which must be the same on every machine. */
#include <string.h>

#include "common.h"
#include "nir_serialize.h"
#include "nirlayout.h"

/* The stages of a pipeline have one stem, so they are near each other in a sorted list of files. */
#define NEIGHBOURS 4

struct pair {
   nir_shader *read, *restored;
};

static bool
is_same_text(const char *a, const char *b)
{
   return a && b ? strcmp(a, b) == 0 : a == b;
}

static void
require_same_variable(const nir_variable *a, const nir_variable *b)
{
   REQUIRE(a->type == b->type && a->interface_type == b->interface_type && a->index == b->index);
   REQUIRE(is_same_text(a->name, b->name) && memcmp(&a->data, &b->data, sizeof(a->data)) == 0);
   REQUIRE(nirlayout_variable_usage(a) == nirlayout_variable_usage(b));
   REQUIRE(nirlayout_variable_is_specialized(a) == nirlayout_variable_is_specialized(b));
   REQUIRE(is_same_text(nirlayout_variable_semantic(a), nirlayout_variable_semantic(b)));
}

static void
require_same_shader(nir_shader *a, nir_shader *b)
{
   REQUIRE(memcmp(&a->info, &b->info, sizeof(a->info)) == 0);
   REQUIRE(a->num_inputs == b->num_inputs && a->num_outputs == b->num_outputs && !a->xfb_info == !b->xfb_info);
   REQUIRE(!a->xfb_info || memcmp(a->xfb_info, b->xfb_info, nir_xfb_info_size(a->xfb_info->output_count)) == 0);
   REQUIRE(exec_list_length(&a->variables) == exec_list_length(&b->variables));
   const struct exec_node *other = exec_list_get_head_raw(&b->variables);
   nir_foreach_variable_in_shader(var, a) {
      require_same_variable(var, (const nir_variable *)other);
      other = other->next;
   }
}

/* Links copies of the two shaders, and gives all that was said about them as text. */
static char *
link_copies(void *context, nir_shader *copies[2], const nir_shader *producer, const nir_shader *consumer)
{
   copies[0] = nir_shader_clone(context, producer);
   copies[1] = nir_shader_clone(context, consumer);
   nirlayout_link_report *report;
   const unsigned errors = nirlayout_match_stages(producer, consumer, NULL, &report);
   unsigned kept = 0;
   const bool is_assigned = nirlayout_assign_linked_locations(copies[0], copies[1], &kept);
   const char *error = nirlayout_take_error();
   char *text = ralloc_asprintf(context, "%u %d %u %s", errors, is_assigned, kept, error ? error : "");
   for (size_t i = 0; report && i < report->diagnostic_count; i++)
      text = ralloc_asprintf(context, "%s\n%s", text, report->diagnostics[i].message);
   ralloc_free(report);
   return text;
}

static unsigned
require_same_link(struct pair producer, struct pair consumer)
{
   void *context = ralloc_context(NULL);
   nir_shader *before[2], *after[2];
   const char *expected = link_copies(context, before, producer.read, consumer.read);
   REQUIRE(strcmp(link_copies(context, after, producer.restored, consumer.restored), expected) == 0);
   require_same_shader(before[0], after[0]);
   require_same_shader(before[1], after[1]);
   const bool is_match = strncmp(expected, "0 1 ", 4) == 0;
   ralloc_free(context);
   return is_match;
}

static nir_shader *
round_trip(nir_shader *shader)
{
   struct blob blob, again;
   struct blob_reader reader;
   blob_init(&blob);
   blob_init(&again);
   nir_serialize(&blob, shader, false);
   blob_reader_init(&reader, blob.data, blob.size);
   nir_shader *restored = nir_deserialize(shader, NULL, &reader);
   REQUIRE(restored && reader.current == reader.end);
   require_same_shader(shader, restored);
   nir_serialize(&again, restored, false);
   REQUIRE(again.size == blob.size && memcmp(again.data, blob.data, blob.size) == 0);
   nir_validate_shader(restored, "restored");
   REQUIRE(!nirlayout_take_error());

   printf("%zu ", blob.size);
   for (size_t i = blob.size - 8; i < blob.size; i++)
      printf("%02x", blob.data[i]);
   blob_finish(&blob);
   blob_finish(&again);
   return restored;
}

static uint32_t *
load(void *context, const char *path, size_t *count)
{
   FILE *file = fopen(path, "rb");
   REQUIRE(file && fseek(file, 0, SEEK_END) == 0);
   *count = ftell(file) / 4;
   uint32_t *words = ralloc_array(context, uint32_t, *count);
   rewind(file);
   REQUIRE(words && fread(words, 4, *count, file) == *count);
   fclose(file);
   return words;
}

int
main(int argc, char **argv)
{
   glsl_type_singleton_init_or_ref();
   void *context = ralloc_context(NULL);
   struct pair recent[NEIGHBOURS];
   unsigned shaders = 0, matches = 0;
   for (int i = 1; i < argc; i++) {
      size_t count;
      const uint32_t *words = load(context, argv[i], &count);
      const nirlayout_entry_points *entries = nirlayout_spirv_entry_points(context, words, count);
      REQUIRE(entries);
      for (unsigned entry = 0; entry < entries->count; entry++) {
         const nirlayout_spirv_options options = {.struct_size = sizeof(options),
                                                  .entry_point = entries->items[entry]->name,
                                                  .stage_bit = 1u << entries->items[entry]->stage};
         nirlayout_interface *found = nirlayout_interface_from_spirv(context, words, count, &options);
         if (!found) {
            printf("unread %s: %s\n", argv[i], nirlayout_take_error());
            continue;
         }
         const struct pair pair = {found->shader, round_trip(found->shader)};
         printf(" %s\n", argv[i]);
         for (unsigned other = 0; other < MIN2(shaders, NEIGHBOURS); other++)
            matches += require_same_link(pair, recent[other]) + require_same_link(recent[other], pair);
         recent[shaders++ % NEIGHBOURS] = pair;
      }
   }
   printf("%u shaders, and %u pairs that link\n", shaders, matches);
   REQUIRE(matches > 0);
   ralloc_free(context);
   glsl_type_singleton_decref();
}
