/* parity list SHADERS                   the names of all chunks, such as types/7 or spirv/NAME.spv
 * parity print SHADERS CHUNK            the text of one chunk
 * parity digest SHADERS CHUNK...        their lines in the record
 * parity check SHADERS RECORD [LIMIT]   compare with a record, up to LIMIT chunks of each section
 */
#define _POSIX_C_SOURCE 200809L
#include <dirent.h>
#include <inttypes.h>
#include <limits.h>

#include "parity.h"

#define MODULE_PREFIX "spirv/"
#define MOST_MODULES 1024
#define LONGEST_NAME 256

static const struct {
   const char *prefix;
   void (*run)(void);
   unsigned chunks;
} sections[] = {
   {"builtins/", builtin_types, 1},
   {"lookups/", lookups, 1},
   {"definitions/", definitions, 1},
   {"macros/", macros, 1},
   {"blobs/", blobs, 1},
   {"names/", names, 1},
   {"lists/", lists, 1},
   {"variables/", variable_helpers, 2},
   {"types/", random_types, 10000 / CASES_PER_CHUNK},
   {"shaders/", random_shaders, 10000 / CASES_PER_CHUNK},
   {"rule-breaking/", rule_breaking_shaders, 2000 / CASES_PER_CHUNK},
};

/* Those in reflect/ that Mesa can read. */
static const char *const reflected_modules[] = {
   "bda.comp", "bindings.rgen", "cull.frag", "cull.vert", "frag_misc.frag", "modes.geom", "modes.mesh", "modes.tesc",
   "modes.tese", "partial.vert", "plain.vert", "shader_record.rgen", "shared_block.comp", "spec_div_zero.comp",
   "spec_length.frag", "spec_size.comp",
};

static const char *shader_dir;

static const char *
after(const char *text, const char *prefix)
{
   return strncmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : NULL;
}

static uint64_t
run_chunk(const char *name, bool echo)
{
   begin_chunk(name, echo);
   if (after(name, MODULE_PREFIX)) {
      char path[PATH_MAX];
      snprintf(path, sizeof(path), "%s/%s", shader_dir, after(name, MODULE_PREFIX));
      spirv_module(path);
      return end_chunk();
   }
   for (unsigned i = 0; i < ARRAY_SIZE(sections); i++) {
      if (after(name, sections[i].prefix)) {
         sections[i].run();
         return end_chunk();
      }
   }
   die(name, "no such chunk");
}

static int
compare_names(const void *one, const void *other)
{
   return strcmp(one, other);
}

static int
list_chunks(void)
{
   for (unsigned i = 0; i < ARRAY_SIZE(sections); i++) {
      for (unsigned chunk = 0; chunk < sections[i].chunks; chunk++)
         printf("%s%u\n", sections[i].prefix, chunk);
   }

   static char modules[MOST_MODULES][LONGEST_NAME];
   size_t count = 0;
   DIR *folder = opendir(shader_dir);
   for (const struct dirent *entry; folder && (entry = readdir(folder));) {
      const char *suffix = strrchr(entry->d_name, '.');
      if (!suffix || strcmp(suffix, ".spv") != 0)
         continue;
      if (count == MOST_MODULES || strlen(entry->d_name) >= LONGEST_NAME)
         die(entry->d_name, "does not fit the list of modules");
      strcpy(modules[count++], entry->d_name);
   }
   if (count == 0)
      die(shader_dir, "holds no SPIR-V");
   closedir(folder);
   qsort(modules, count, LONGEST_NAME, compare_names);
   for (size_t i = 0; i < count; i++)
      printf(MODULE_PREFIX "%s\n", modules[i]);
   for (unsigned i = 0; i < ARRAY_SIZE(reflected_modules); i++)
      printf(MODULE_PREFIX "reflect/%s.spv\n", reflected_modules[i]);
   return 0;
}

/* Blobs and flag words differ on a big-endian machine. RECORD.big-endian has the chunks that show them. */
static uint64_t
on_this_machine(const char *record_path, const char *chunk, uint64_t digest)
{
   if (__BYTE_ORDER__ != __ORDER_BIG_ENDIAN__)
      return digest;
   char path[PATH_MAX], name[LONGEST_NAME];
   snprintf(path, sizeof(path), "%s.big-endian", record_path);
   FILE *record = fopen(path, "r");
   if (!record)
      die(path, "cannot be opened");
   for (uint64_t other; fscanf(record, "%" SCNx64 " %255s", &other, name) == 2;)
      digest = strcmp(name, chunk) == 0 ? other : digest;
   fclose(record);
   return digest;
}

static int
check(const char *record_path, unsigned long limit)
{
   FILE *record = fopen(record_path, "r");
   if (!record)
      die(record_path, "cannot be opened");

   unsigned passed = 0, failed = 0, left_out = 0;
   char name[256];
   uint64_t expected;
   while (fscanf(record, "%" SCNx64 " %255s", &expected, name) == 2) {
      const char *slash = strchr(name, '/');
      if (slash && !after(name, MODULE_PREFIX) && strtoul(slash + 1, NULL, 10) >= limit) {
         left_out++;
      } else if (run_chunk(name, false) == on_this_machine(record_path, name, expected)) {
         passed++;
      } else {
         printf("FAIL %s differs from Mesa's answers; the parity check shows where\n", name);
         failed++;
      }
   }
   if (!feof(record) || passed + failed == 0)
      die(record_path, "is not a record");
   fclose(record);

   if (left_out)
      printf("SKIPPED %u chunks past the limit\n", left_out);
   printf("%u passed, %u failed\n", passed, failed);
   return failed != 0;
}

int
main(int argc, char **argv)
{
   const char *command = argc >= 3 ? argv[1] : "";
   shader_dir = argv[argc >= 3 ? 2 : 0];

   if (argc == 3 && strcmp(command, "list") == 0)
      return list_chunks();
   if (argc == 4 && strcmp(command, "print") == 0) {
      /* Keep the last lines before a crash. */
      setvbuf(stdout, NULL, _IOLBF, 0);
      run_chunk(argv[3], true);
      return 0;
   }
   if (argc >= 4 && strcmp(command, "digest") == 0) {
      for (int i = 3; i < argc; i++)
         printf("%016" PRIx64 " %s\n", run_chunk(argv[i], false), argv[i]);
      return 0;
   }
   if ((argc == 4 || argc == 5) && strcmp(command, "check") == 0)
      return check(argv[3], argc == 5 ? strtoul(argv[4], NULL, 10) : ULONG_MAX);
   die("usage", "parity list SHADERS | print|digest SHADERS CHUNK | check SHADERS RECORD [LIMIT]");
}
