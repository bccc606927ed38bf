/* The smallest driver: it holds types, gathers, and walks away from a refusal without taking its message. */
#include "shaders.h"

__attribute__((visibility("default"))) void use(void);

void
use(void)
{
   glsl_type_singleton_init_or_ref();
   const glsl_struct_field field = member(glsl_array_type(glsl_vec4_type(), 3, 0), "a");
   const glsl_type *type = glsl_struct_type(&field, 1, "S", false);
   REQUIRE(glsl_get_explicit_size(glsl_get_explicit_std140_type(type, false), false) == 48);

   nir_shader *shader = new_shader();
   nir_variable *var = add_capture(shader, type, "captured");
   nir_shader_gather_xfb_info(shader);
   REQUIRE(shader->xfb_info && shader->xfb_info->output_count == 3);
   var->data.stream = 4;
   nir_shader_gather_xfb_info(shader);
   REQUIRE(!shader->xfb_info);

   ralloc_free(shader);
   glsl_type_singleton_decref();
}
