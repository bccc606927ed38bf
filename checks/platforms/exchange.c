/* exchange write FILE: stores a type of each kind. exchange read FILE: requires those same types. */
#include <string.h>

#include "common/common.h"
#include "mesa_reference.h"

int
main(int argc, char **argv)
{
   REQUIRE(argc == 3);
   glsl_type_singleton_init_or_ref();
   glsl_struct_field members[] = {
      plain_field(glsl_explicit_matrix_type(glsl_matrix_type(GLSL_TYPE_FLOAT, 3, 4), 16, true), "bones"),
      plain_field(glsl_array_type(glsl_dvec_type(3), 10000, 20000), "path"),
   };
   members[0].matrix_layout = GLSL_MATRIX_LAYOUT_ROW_MAJOR;
   members[1].interpolation = INTERP_MODE_FLAT;
   members[1].explicit_xfb_buffer = members[1].patch = true;
   const struct glsl_cmat_description tile = {
      .element_type = GLSL_TYPE_FLOAT16, .scope = SCOPE_SUBGROUP, .rows = 16, .cols = 8, .use = GLSL_CMAT_USE_B,
   };
   const glsl_type *types[] = {
      glsl_vector_type(GLSL_TYPE_UINT8, 16),
      glsl_sampler_type(GLSL_SAMPLER_DIM_CUBE, true, true, GLSL_TYPE_FLOAT),
      glsl_image_type(GLSL_SAMPLER_DIM_MS, false, GLSL_TYPE_INT64),
      glsl_cmat_type(&tile),
      glsl_subroutine_type("shade"),
      glsl_struct_type_with_explicit_alignment(members, 2, "Mesh", true, 64),
      glsl_interface_type(members, 2, GLSL_INTERFACE_PACKING_STD430, true, "Scene"),
   };

   if (strcmp(argv[1], "write") == 0) {
      struct blob blob;
      blob_init(&blob);
      for (size_t i = 0; i < COUNT_OF(types); i++)
         encode_type_to_blob(&blob, types[i]);
      FILE *file = fopen(argv[2], "wb");
      REQUIRE(file && fwrite(blob.data, blob.size, 1, file) == 1 && fclose(file) == 0);
   } else {
      static struct spirv stored;
      struct blob_reader reader;
      read_spirv(argv[2], &stored);
      blob_reader_init(&reader, stored.words, stored.size);
      for (size_t i = 0; i < COUNT_OF(types); i++)
         REQUIRE(!glsl_type_is_error(types[i]) && decode_type_from_blob(&reader) == types[i]);
      REQUIRE(!reader.overrun && reader.current == reader.end);
   }
}
