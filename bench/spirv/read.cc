// read nirlayout[-cold]|restore[-cold]|spirv-cross FILE.spv...: prints the least CPU time, in
// nanoseconds, of five passes over the modules. `restore` reads their stored shaders instead.
#include <ctime>
#include <fstream>
#include <iterator>
#include <stdexcept>
#include <string>
#include <vector>

#include <malloc.h>
#include <spirv_cross/spirv_cross_c.h>

#include "nir_serialize.h"
#include "nirlayout.h"

struct module {
   std::vector<uint32_t> words;
   nirlayout_spirv_options options;
   std::vector<uint8_t> stored;
};

// Both are called through their C functions. SPIRV-Cross takes a module's first entry point, so we do too.
static module
load(const char *path, void *mem_ctx)
{
   std::ifstream file(path, std::ios::binary);
   const std::string bytes(std::istreambuf_iterator<char>(file), {});
   module loaded = {std::vector<uint32_t>(bytes.size() / 4), {}, {}};
   memcpy(loaded.words.data(), bytes.data(), 4 * loaded.words.size());
   loaded.options.struct_size = sizeof(loaded.options);
   const nirlayout_entry_points *entries = nirlayout_spirv_entry_points(mem_ctx, loaded.words.data(), loaded.words.size());
   if (entries && entries->count > 1) {
      loaded.options.entry_point = entries->items[0]->name;
      loaded.options.stage_bit = 1u << entries->items[0]->stage;
   }
   return loaded;
}

static nirlayout_interface *
read_interface(const module &from)
{
   nirlayout_interface *found = nirlayout_interface_from_spirv(NULL, from.words.data(), from.words.size(), &from.options);
   return found ? found : throw std::runtime_error(nirlayout_take_error());
}

static void
read_with_nirlayout(const module &from)
{
   ralloc_free(read_interface(from));
}

static void
store(module &from)
{
   glsl_type_singleton_init_or_ref();
   nirlayout_interface *found = read_interface(from);
   struct blob blob;
   blob_init(&blob);
   nir_serialize(&blob, found->shader, false);
   from.stored.assign(blob.data, blob.data + blob.size);
   blob_finish(&blob);
   ralloc_free(found);
   glsl_type_singleton_decref();
}

static void
restore(const module &from)
{
   struct blob_reader reader;
   blob_reader_init(&reader, from.stored.data(), from.stored.size());
   nir_shader *shader = nir_deserialize(NULL, NULL, &reader);
   ralloc_free(shader ? shader : throw std::runtime_error(nirlayout_take_error()));
}

static void
read_with_spirv_cross(const module &from)
{
   spvc_context context;
   spvc_parsed_ir parsed;
   spvc_compiler compiler;
   spvc_resources resources;
   if (spvc_context_create(&context) || spvc_context_parse_spirv(context, from.words.data(), from.words.size(), &parsed) ||
       spvc_context_create_compiler(context, SPVC_BACKEND_NONE, parsed, SPVC_CAPTURE_MODE_TAKE_OWNERSHIP, &compiler) ||
       spvc_compiler_create_shader_resources(compiler, &resources))
      throw std::runtime_error("SPIRV-Cross refuses the module");
   spvc_context_destroy(context);
}

static double
now()
{
   timespec time;
   clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
   return time.tv_sec * 1e9 + time.tv_nsec;
}

int
main(int argc, char **argv)
try {
   const std::string reader = argc > 2 ? argv[1] : throw std::runtime_error("usage: read READER FILE.spv...");
   // Otherwise only a large module's memory goes back to the kernel, and is faulted in again each pass.
   mallopt(M_TRIM_THRESHOLD, 1 << 30);
   mallopt(M_MMAP_MAX, 0);
   void *mem_ctx = ralloc_context(NULL);
   std::vector<module> modules;
   for (int i = 2; i < argc; i++)
      modules.push_back(load(argv[i], mem_ctx));
   const bool restores = reader.find("restore") == 0, is_cold = reader.find("-cold") != reader.npos;
   const auto read = restores ? restore : reader == "spirv-cross" ? read_with_spirv_cross : read_with_nirlayout;
   for (size_t i = 0; restores && i < modules.size(); i++)
      store(modules[i]);

   double least = 1e18;
   for (int pass = 0; pass < 5; pass++) {
      // Each pass starts with an empty cache of types, which is also emptied after each module if cold.
      const double start = now();
      glsl_type_singleton_init_or_ref();
      for (const module &each : modules) {
         read(each);
         if (is_cold) {
            glsl_type_singleton_decref();
            glsl_type_singleton_init_or_ref();
         }
      }
      glsl_type_singleton_decref();
      least = std::min(least, now() - start);
   }
   printf("%.0f\n", least);
   return 0;
} catch (const std::exception &error) {
   fprintf(stderr, "%s\n", error.what());
   return 1;
}
