/* own-util FILE.spv: a small driver that links Mesa's libmesa_util, and so has Mesa's ralloc and blobs.
 * FILE is tests/shaders/stage_images.frag.spv. */
#include "common/common.h"
#include "nir_serialize.h"
#include "nirlayout.h"
#include "util/format/u_format.h"
#include "util/hash_table.h"

int
main(int argc, char **argv)
{
   static struct spirv module;
   REQUIRE(argc == 2);
   read_spirv(argv[1], &module);
   glsl_type_singleton_init_or_ref();
   void *context = ralloc_context(NULL);
   nirlayout_interface *found = nirlayout_interface_from_spirv(context, module.words, module.size / 4, NULL);
   REQUIRE(found && ralloc_parent(found) == context);

   /* Mesa's allocations hang from the library's, and the other way round. */
   nir_shader *shader = found->shader;
   struct hash_table *by_name = _mesa_hash_table_create(shader, _mesa_hash_string, _mesa_key_string_equal);
   REQUIRE(linear_alloc_child(linear_context(shader), 100));
   nir_foreach_variable_in_shader(var, shader) {
      nir_variable_append_namef(shader, var, "@%u", by_name->entries);
      _mesa_hash_table_insert(by_name, var->name, var);
   }
   REQUIRE(by_name->entries == exec_list_length(&shader->variables));
   const char *name = shader->info.name = ralloc_asprintf(by_name, "%s", "name");
   nir_variable *made = nir_variable_create(shader, nir_var_uniform, glsl_float_type(), NULL);
   made->name = ralloc_strdup(shader, "made");
   NIR_PASS(_, shader, nir_remove_dead_variables, nir_var_all, NULL);
   nir_sweep(shader);
   REQUIRE(shader->info.name == name && strcmp(name, "name") == 0 && strcmp(made->name, "made") == 0);

   struct blob blob;
   struct blob_reader reader;
   blob_init(&blob);
   blob_write_uint32(&blob, 7);
   nir_serialize(&blob, nir_shader_clone(context, shader), false);
   blob_write_string(&blob, "end");
   blob_reader_init(&reader, blob.data, blob.size);
   REQUIRE(blob_read_uint32(&reader) == 7);
   nir_shader *restored = nir_deserialize(context, NULL, &reader);
   REQUIRE(restored && strcmp(blob_read_string(&reader), "end") == 0);
   nir_foreach_image_variable(var, restored)
      puts(util_format_name(var->data.image.format));

   blob_finish(&blob);
   ralloc_free(context);
   glsl_type_singleton_decref();
   REQUIRE(!nirlayout_take_error());
   return 0;
}
