// What C++ needs of the headers: operators on modes, and constructors for members.
#include <type_traits>

#include "common.h"
#include "nir.h"

static_assert(std::is_same_v<decltype(nir_var_shader_in | nir_var_shader_out), nir_variable_mode>);
static_assert((nir_var_all & ~nir_var_mem_generic) == 0x1ffff);
static_assert(sizeof(nir_alu_type) == 1);
static_assert(std::is_same_v<decltype(nir_variable().data.image.format), pipe_format>);

int
main()
{
   nir_variable_mode modes = nir_var_shader_in;
   modes |= nir_var_uniform;
   modes &= nir_var_uniform | nir_var_image;
   REQUIRE(modes == nir_var_uniform);

   const glsl_struct_field fields[] = {{glsl_vec4_type(), "a"}, {glsl_float_type(), GLSL_PRECISION_LOW, "b"}};
   REQUIRE(fields[0].location == -1 && fields[0].component == -1 && fields[0].offset == -1);
   REQUIRE(fields[0].flags == 0 && fields[1].precision == GLSL_PRECISION_LOW && !glsl_struct_field().type);
   glsl_type_singleton_init_or_ref();
   REQUIRE(glsl_get_std430_size(glsl_struct_type(fields, 2, "S", false), false) == 32);
   glsl_type_singleton_decref();
}
