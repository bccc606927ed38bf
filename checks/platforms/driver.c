/* A small driver that needs little of the C library. It returns the number of the first wrong answer. */
#include "nirlayout.h"

int
main(void)
{
   glsl_type_singleton_init_or_ref();
   const glsl_type *vec3 = glsl_vector_type(GLSL_TYPE_FLOAT, 3);
   if (vec3 != &glsl_type_builtin_vec3 || vec3->vector_elements != 3 || vec3->base_type != GLSL_TYPE_FLOAT)
      return 1;
   if (nir_get_nir_type_for_glsl_type(vec3) != nir_type_float32)
      return 2;

   nir_shader *shader = nir_shader_create(NULL, MESA_SHADER_VERTEX, NULL, NULL);
   nir_variable *path = nir_variable_create(shader, nir_var_shader_out, glsl_array_type(vec3, 2, 0), "path");
   path->data.location = VARYING_SLOT_VAR0;
   path->data.explicit_xfb_buffer = path->data.explicit_offset = true;
   path->data.xfb.stride = 24;
   const nir_xfb_info *captures = nir_gather_xfb_info(shader, shader);
   if (!captures || captures->output_count != 2 || captures->outputs[1].offset != 12)
      return 3;

   const uint32_t not_spirv[] = {0};
   if (nirlayout_shader_from_spirv(shader, not_spirv, 1, NULL) || !nirlayout_take_error())
      return 4;
   ralloc_free(shader);
   glsl_type_singleton_decref();
   return 0;
}
