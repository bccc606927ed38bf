/* blobs write FILE SHADER...: stores the types of the shaders' variables.
 * blobs rewrite FILE: decodes each stored type, and stores it again.
 * Both print each type's name and size. */
#include <string.h>

#include "common.h"
#include "nirlayout.h"

static void
add(struct blob *blob, const glsl_type *type)
{
   encode_type_to_blob(blob, type);
   printf("%s %u\n", glsl_get_type_name(type), glsl_get_explicit_size(type, false));
}

int
main(int argc, char **argv)
{
   REQUIRE(argc > 2);
   static struct spirv file;
   struct blob blob;
   blob_init(&blob);
   glsl_type_singleton_init_or_ref();
   if (strcmp(argv[1], "write") == 0) {
      for (int i = 3; i < argc; i++) {
         read_spirv(argv[i], &file);
         nir_shader *shader = nirlayout_shader_from_spirv(NULL, file.words, file.size / 4, NULL);
         REQUIRE(shader);
         nir_foreach_variable_in_shader(variable, shader)
            add(&blob, variable->type);
      }
   } else {
      struct blob_reader reader;
      read_spirv(argv[2], &file);
      blob_reader_init(&reader, file.words, file.size);
      while (reader.current < reader.end)
         add(&blob, decode_type_from_blob(&reader));
      REQUIRE(!reader.overrun);
   }
   FILE *stored = fopen(argv[2], "wb");
   REQUIRE(stored && fwrite(blob.data, blob.size, 1, stored) == 1 && fclose(stored) == 0);
   REQUIRE(!nirlayout_take_error());
}
