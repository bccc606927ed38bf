/* parity list SHADERS                   the names of all chunks, such as types/7 or spirv/NAME.spv
 * parity print SHADERS CHUNK            the text of one chunk
 * parity digest SHADERS CHUNK           its line in the record
 * parity check SHADERS RECORD [LIMIT]   compare with a record, up to LIMIT chunks of each section
 */
#define _POSIX_C_SOURCE 200809L
#include <glob.h>
#include <inttypes.h>
#include <limits.h>

#include "parity.h"

#define MODULE_PREFIX "spirv/"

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
list_chunks(void)
{
   for (unsigned i = 0; i < ARRAY_SIZE(sections); i++) {
      for (unsigned chunk = 0; chunk < sections[i].chunks; chunk++)
         printf("%s%u\n", sections[i].prefix, chunk);
   }

   char pattern[PATH_MAX];
   glob_t modules;
   snprintf(pattern, sizeof(pattern), "%s/*.spv", shader_dir);
   if (glob(pattern, 0, NULL, &modules) != 0)
      die(shader_dir, "holds no SPIR-V");
   for (size_t i = 0; i < modules.gl_pathc; i++)
      printf(MODULE_PREFIX "%s\n", strrchr(modules.gl_pathv[i], '/') + 1);
   globfree(&modules);
   for (unsigned i = 0; i < ARRAY_SIZE(reflected_modules); i++)
      printf(MODULE_PREFIX "reflect/%s.spv\n", reflected_modules[i]);
   return 0;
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
      } else if (run_chunk(name, false) == expected) {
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
   if (argc == 4 && strcmp(command, "digest") == 0) {
      printf("%016" PRIx64 " %s\n", run_chunk(argv[3], false), argv[3]);
      return 0;
   }
   if ((argc == 4 || argc == 5) && strcmp(command, "check") == 0)
      return check(argv[3], argc == 5 ? strtoul(argv[4], NULL, 10) : ULONG_MAX);
   die("usage", "parity list SHADERS | print|digest SHADERS CHUNK | check SHADERS RECORD [LIMIT]");
}
