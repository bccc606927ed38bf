/* Gathering, and reading SPIR-V. */
#include "bench.h"

#define VARIABLES 8
#define OUTPUTS 15

static nir_shader *shaders[VARIETY];

static const glsl_type *
random_type_of(unsigned slots)
{
   const glsl_type *vector = glsl_vec_type(1 + below(4));
   if (slots == 1)
      return vector;

   unsigned kind = below(4);
   if (kind == 0)
      return slots == 2 ? glsl_dvec_type(3 + below(2)) : glsl_matrix_type(GLSL_TYPE_FLOAT, 4, slots);
   if (kind == 1)
      return glsl_matrix_type(GLSL_TYPE_FLOAT, 2 + below(3), slots);
   if (kind == 2)
      return glsl_array_type(vector, slots, 0);
   glsl_struct_field fields[] = {plain_field(vector, "head"), plain_field(random_type_of(slots - 1), "tail")};
   return glsl_struct_type(fields, ARRAY_SIZE(fields), "Pair", false);
}

/* Captures go to two buffers in a random order, so that the gather has sorting to do. */
static nir_shader *
random_shader(void)
{
   unsigned slots[VARIABLES];
   for (unsigned i = 0; i < VARIABLES; i++)
      slots[i] = 1;
   for (unsigned spare = OUTPUTS - VARIABLES; spare > 0;) {
      unsigned i = below(VARIABLES);
      if (slots[i] < 4) {
         slots[i]++;
         spare--;
      }
   }

   nir_shader *shader = nir_shader_create(NULL, MESA_SHADER_VERTEX, NULL, NULL);
   unsigned location = VARYING_SLOT_VAR0, ends[2] = {0};
   for (unsigned i = 0; i < VARIABLES; location += slots[i++]) {
      nir_variable *var = nir_variable_create(shader, nir_var_shader_out, random_type_of(slots[i]), "out");
      unsigned buffer = below(2);
      var->data.location = location;
      var->data.xfb.stride = 16 * OUTPUTS;
      capture_at(var, buffer, ends[buffer]);
      ends[buffer] += 16 * slots[i];
   }
   return shader;
}

static void
prepare_shaders(void)
{
   for (unsigned i = 0; i < VARIETY; i++) {
      shaders[i] = random_shader();
      nir_xfb_info *info = gather(shaders[i], NULL);
      if (!info || info->output_count != OUTPUTS)
         die("gather", "gave the wrong number of outputs");
      ralloc_free(info);
   }
}

static void
gather_and_free(void)
{
   for (unsigned i = 0; i < VARIETY; i++)
      ralloc_free(gather(shaders[i], NULL));
}

static nir_shader *
read_and_gather(void)
{
   nir_shader *shader = input.words ? read_interface(input) : NULL;
   nir_xfb_info *info = shader ? gather(shader, NULL) : NULL;
   if (!info || info->output_count == 0)
      die("this workload", "needs a module that captures something");
   return shader;
}

static void
read_and_free(void)
{
   ralloc_free(read_and_gather());
}

static void
read_and_keep(void)
{
   ralloc_steal(result_context, read_and_gather());
}

const struct workload shader_workloads[] = {
   {"gather", WARM, prepare_shaders, gather_and_free, VARIETY},
   {"spirv", WARM, NULL, read_and_free, 1},
   {"interface", COLD, NULL, read_and_keep, 1},
   {0},
};
