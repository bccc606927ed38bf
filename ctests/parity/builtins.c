/* Every built-in type, and every constructor that only looks one up. */
#include "parity.h"

#define B(name) {#name, &glsl_type_builtin_##name}
#define VECTORS(scalar, p) B(scalar), B(p##2), B(p##3), B(p##4), B(p##5), B(p##8), B(p##16)
#define MATRICES(p) \
   B(p##2), B(p##3), B(p##4), B(p##2x3), B(p##2x4), B(p##3x2), B(p##3x4), B(p##4x2), B(p##4x3)
#define FLAT_DIMS(p) B(p##1D), B(p##2D), B(p##3D), B(p##1DArray), B(p##2DArray), B(p##2DMS), B(p##2DMSArray)
#define DIMS(p) FLAT_DIMS(p), B(p##Cube), B(p##CubeArray), B(p##2DRect), B(p##Buffer)
#define SUBPASSES(p) \
   B(p##subpassInput), B(p##subpassInputMS), B(p##textureSubpassInput), B(p##textureSubpassInputMS)

const struct builtin builtins[] = {
   B(error), B(void), B(atomic_uint),
   /* Spelt out, since bool is a macro. */
   {"bool", &glsl_type_builtin_bool}, B(bvec2), B(bvec3), B(bvec4), B(bvec5), B(bvec8), B(bvec16),
   VECTORS(int, ivec), VECTORS(uint, uvec), VECTORS(float, vec), VECTORS(double, dvec),
   VECTORS(int8_t, i8vec), VECTORS(int16_t, i16vec), VECTORS(int64_t, i64vec),
   VECTORS(uint8_t, u8vec), VECTORS(uint16_t, u16vec), VECTORS(uint64_t, u64vec),
   VECTORS(float16_t, f16vec), VECTORS(bfloat16_t, bf16vec),
   VECTORS(e4m3fn_t, e4m3fnvec), VECTORS(e5m2_t, e5m2vec),
   MATRICES(mat), MATRICES(f16mat), MATRICES(dmat),
   B(sampler), DIMS(sampler), DIMS(isampler), DIMS(usampler), B(samplerExternalOES),
   B(samplerShadow), B(sampler1DShadow), B(sampler2DShadow), B(samplerCubeShadow), B(sampler2DRectShadow),
   B(sampler1DArrayShadow), B(sampler2DArrayShadow), B(samplerCubeArrayShadow),
   DIMS(texture), DIMS(itexture), DIMS(utexture), B(textureExternalOES),
   FLAT_DIMS(vtexture), B(vtextureBuffer),
   DIMS(image), DIMS(iimage), DIMS(uimage), DIMS(i64image), DIMS(u64image), FLAT_DIMS(vimage), B(vbuffer),
   SUBPASSES(), SUBPASSES(i), SUBPASSES(u),
};
_Static_assert(ARRAY_SIZE(builtins) == BUILTIN_COUNT, "a built-in type is missing");

void
builtin_types(void)
{
   for (unsigned i = 0; i < BUILTIN_COUNT; i++) {
      begin_case(builtins[i].symbol, i);
      say_definition(builtins[i].type);
      ask_everything(builtins[i].type);
   }
}

static void
fixed_types(void)
{
   static const struct {
      const char *name;
      const glsl_type *(*get)(void);
   } getters[] = {
      NAMED(glsl_void_type), NAMED(glsl_bool_type), NAMED(glsl_atomic_uint_type),
      NAMED(glsl_float_type), NAMED(glsl_float16_t_type), NAMED(glsl_double_type),
      NAMED(glsl_bfloat16_t_type), NAMED(glsl_e4m3fn_t_type), NAMED(glsl_e5m2_t_type),
      NAMED(glsl_int_type), NAMED(glsl_int8_t_type), NAMED(glsl_int16_t_type), NAMED(glsl_int64_t_type),
      NAMED(glsl_uint_type), NAMED(glsl_uint8_t_type), NAMED(glsl_uint16_t_type), NAMED(glsl_uint64_t_type),
      NAMED(glsl_vec2_type), NAMED(glsl_dvec2_type), NAMED(glsl_uvec2_type), NAMED(glsl_ivec2_type),
      NAMED(glsl_vec4_type), NAMED(glsl_dvec4_type), NAMED(glsl_uvec4_type), NAMED(glsl_ivec4_type),
      NAMED(glsl_bvec2_type), NAMED(glsl_bvec4_type),
      NAMED(glsl_bare_sampler_type), NAMED(glsl_bare_shadow_sampler_type),
   };
   begin_case("getters", 0);
   for (unsigned i = 0; i < ARRAY_SIZE(getters); i++)
      say_type(getters[i].name, getters[i].get());

   for (unsigned bits = 8; bits <= 64; bits *= 2) {
      begin_case("bits", bits);
      ASK_TYPE(glsl_intN_t_type(bits));
      ASK_TYPE(glsl_uintN_t_type(bits));
      if (bits >= 16)
         ASK_TYPE(glsl_floatN_t_type(bits));
   }
   ASK_TYPE(glsl_bfloatN_t_type(16));
}

static void
vectors(unsigned components)
{
   static const struct {
      const char *name;
      const glsl_type *(*get)(unsigned);
   } getters[] = {
      NAMED(glsl_vec_type), NAMED(glsl_f16vec_type), NAMED(glsl_dvec_type), NAMED(glsl_bvec_type),
      NAMED(glsl_bf16vec_type), NAMED(glsl_e4m3fnvec_type), NAMED(glsl_e5m2vec_type),
      NAMED(glsl_ivec_type), NAMED(glsl_i8vec_type), NAMED(glsl_i16vec_type), NAMED(glsl_i64vec_type),
      NAMED(glsl_uvec_type), NAMED(glsl_u8vec_type), NAMED(glsl_u16vec_type), NAMED(glsl_u64vec_type),
   };
   begin_case("components", components);
   for (unsigned i = 0; i < ARRAY_SIZE(getters); i++)
      say_type(getters[i].name, getters[i].get(components));
}

static void
shape(enum glsl_base_type base, unsigned rows, unsigned columns)
{
   /* Mesa folds a matrix's rows and columns into one index, and finds other matrices for these. */
   if (columns != 1 && (rows == 0 || rows > 4))
      return;
   say("case base %u rows %u columns %u\n", (unsigned)base, rows, columns);
   const glsl_type *type = glsl_simple_type(base, rows, columns);
   say_type("glsl_simple_type", type);
   if (glsl_type_is_error(type))
      return;
   ASK_TYPE(glsl_matrix_type(base, rows, columns));
   if (columns == 1)
      ASK_TYPE(glsl_vector_type(base, rows));
}

static void
handles(enum glsl_base_type base, enum glsl_sampler_dim dim, bool array)
{
   say("case base %u dim %u array %u\n", (unsigned)base, (unsigned)dim, array);
   ASK(glsl_get_sampler_dim_coordinate_components(dim));
   ASK_TYPE(glsl_sampler_type(dim, false, array, base));
   ASK_TYPE(glsl_sampler_type(dim, true, array, base));
   ASK_TYPE(glsl_texture_type(dim, array, base));
   ASK_TYPE(glsl_image_type(dim, array, base));
}

static void
base_type(enum glsl_base_type base)
{
   begin_case("base type", base);
   ASK_TYPE(glsl_scalar_type(base));
   ASK(glsl_base_type_bit_size(base));
   ASK(glsl_base_type_is_16bit(base));
   ASK(glsl_base_type_is_64bit(base));
   ASK(glsl_base_type_is_integer(base));
   ASK(glsl_base_type_is_float(base));
   ASK(glsl_apply_signedness_to_base_type(base, false));
   ASK(glsl_apply_signedness_to_base_type(base, true));
   ASK(nir_get_nir_type_for_glsl_base_type(base));
   if (base <= GLSL_TYPE_IMAGE || base == GLSL_TYPE_SUBROUTINE)
      ASK(glsl_base_type_get_bit_size(base));
   if (base < GLSL_TYPE_BOOL && glsl_base_type_is_integer(base)) {
      ASK(glsl_unsigned_base_type_of(base));
      ASK(glsl_signed_base_type_of(base));
   }

   for (unsigned rows = 0; rows <= 17; rows++) {
      for (unsigned columns = 0; columns <= 5; columns++)
         shape(base, rows, columns);
   }
   for (unsigned dim = 0; dim <= GLSL_SAMPLER_DIM_SUBPASS_MS; dim++) {
      handles(base, dim, false);
      handles(base, dim, true);
   }
}

static void
products(const glsl_type *matrix)
{
   say_type("case products of", matrix);
   for (unsigned i = 0; i < BUILTIN_COUNT; i++) {
      const glsl_type *other = builtins[i].type;
      if (other->base_type == matrix->base_type || i % 16 == 0) {
         say_type("other", other);
         ASK_TYPE(glsl_get_mul_type(matrix, other));
         ASK_TYPE(glsl_get_mul_type(other, matrix));
      }
   }
}

void
lookups(void)
{
   fixed_types();
   for (unsigned components = 0; components <= 17; components++)
      vectors(components);
   for (unsigned base = 0; base <= GLSL_TYPE_ERROR; base++)
      base_type(base);
   for (unsigned i = 0; i < BUILTIN_COUNT; i++) {
      if (glsl_type_is_matrix(builtins[i].type))
         products(builtins[i].type);
   }

   begin_case("NULL in a blob", 0);
   say_round_trip(NULL);
}
