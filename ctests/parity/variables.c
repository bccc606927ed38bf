/* The helpers that add, create, clone, find, sort, lay out and print variables. */
#include "parity.h"

void
say_declarations(nir_shader *shader)
{
   FILE *file = tmpfile();
   char line[900];
   if (!file)
      die("a temporary file", "cannot be made");
   nir_print_shader(shader, file);
   rewind(file);
   /* Private variables have no word for their mode. Of two outputs at one location, Mesa prints one. */
   bool has_two_sources = false;
   nir_foreach_shader_out_variable(var, shader)
      has_two_sources |= var->data.index == 1;
   while (fgets(line, sizeof(line), file)) {
      bool is_left_out = strstr(line, "  INTERP_MODE") || (has_two_sources && strstr(line, "FRAG_RESULT_DATA0"));
      if (strncmp(line, "shader: ", 8) == 0 || (strncmp(line, "decl_var ", 9) == 0 && !is_left_out))
         say("%s", line);
   }
   fclose(file);
}

static const glsl_type *
memory_type(unsigned depth)
{
   static const enum glsl_base_type bases[] = {GLSL_TYPE_FLOAT, GLSL_TYPE_UINT8, GLSL_TYPE_FLOAT16, GLSL_TYPE_DOUBLE};
   unsigned kind = below(depth ? 4 : 2), length = 1 + below(4);
   if (kind == 0)
      return glsl_vector_type(PICK(bases), length);
   if (kind == 1)
      return glsl_matrix_type(GLSL_TYPE_FLOAT, 3, 2 + length % 3);
   const glsl_type *inner = memory_type(depth - 1);
   if (kind == 2)
      return glsl_array_type(inner, length, 0);
   glsl_struct_field fields[] = {plain_field(inner, "a"), plain_field(glsl_vec_type(length), "b")};
   return glsl_struct_type(fields, 2, "S", false);
}

static void
vec4_aligned(const glsl_type *type, unsigned *size, unsigned *alignment)
{
   unsigned component = glsl_get_bit_size(type) / 8, count = glsl_get_vector_elements(type);
   *size = component * count;
   *alignment = component * (count == 3 ? 4 : count);
}

static void
lay_out(nir_shader *shader)
{
   static const nir_variable_mode modes[] = {
      nir_var_mem_shared, nir_var_mem_global, nir_var_mem_constant, nir_var_shader_temp, nir_var_uniform,
      nir_var_shader_call_data, nir_var_ray_hit_attrib, nir_var_mem_task_payload,
   };
   nir_variable_mode chosen = 0;
   shader->info.shared_memory_explicit_layout = ONE_IN(3);
   shader->info.shared_size = below(9);
   shader->scratch_size = shader->num_uniforms = below(9);
   for (unsigned count = below(10); count > 0; count--) {
      nir_variable_mode mode = modes[ONE_IN(3) ? 0 : below(ARRAY_SIZE(modes))];
      const glsl_type *type = memory_type(2);
      if (mode == nir_var_mem_shared && shader->info.shared_memory_explicit_layout) {
         glsl_struct_field field = plain_field(glsl_get_explicit_std430_type(type, false), "m");
         field.offset = 32 * below(2);
         type = glsl_interface_type(&field, 1, GLSL_INTERFACE_PACKING_STD430, false, "B");
      }
      nir_variable *var = nir_variable_create(shader, mode, type, "v");
      var->data.alignment = ONE_IN(4) ? 1 << below(8) : 0;
      var->data.aliased_shared_memory = ONE_IN(2);
      chosen |= ONE_IN(4) ? 0 : mode;
   }
   ASK(nir_lower_vars_to_explicit_types(shader, chosen, vec4_aligned));
   say("%u %u %u %u %u %u\n", shader->info.shared_size, shader->info.task_payload_size, shader->scratch_size,
       shader->global_mem_size, shader->constant_data_size, shader->num_uniforms);
   nir_foreach_variable_in_shader(var, shader) {
      ASK(var->data.driver_location);
      ASK_TYPE(var->type);
   }
}

static int
by_falling_location(const nir_variable *a, const nir_variable *b)
{
   return b->data.location / 4 - a->data.location / 4;
}

static int
index_of(const nir_variable *var)
{
   return var ? (int)var->index : -1;
}

static void
declare(nir_shader *shader)
{
   static const nir_variable_mode modes[] = {nir_var_shader_in, nir_var_shader_out, nir_var_system_value};
   for (unsigned count = below(12); count > 0; count--) {
      nir_variable_mode mode = PICK(modes);
      int location = below(40);
      nir_variable *var = nir_get_variable_with_location(shader, mode, location, glsl_vec_type(1 + location % 4));
      var->data.precision = below(4);
      var->data.access = ONE_IN(2) ? below(512) : 0;
      var->data.centroid = var->data.invariant = ONE_IN(4);
   }
   for (unsigned count = below(4); count > 0; count--) {
      const glsl_type *type = glsl_sampler_type(GLSL_SAMPLER_DIM_2D, false, false, GLSL_TYPE_FLOAT);
      type = ONE_IN(2) ? type : glsl_array_type(type, below(4), 0);
      nir_variable *var = nir_variable_create(shader, nir_var_uniform, type, ONE_IN(3) ? NULL : "sampler");
      var->data.binding = below(6);
      var->index = 9;
      var = nir_variable_clone(var, shader);
      ASK(var->index);
      ASK(ralloc_parent(var) == shader && (!var->name || ralloc_parent(var->name) == var));
      var->data.binding += 3;
      nir_shader_add_variable(shader, var);
   }

   ASK(nir_shader_index_vars(shader, nir_var_all & ~nir_var_function_temp));
   for (unsigned binding = 0; binding < 12; binding++)
      ASK(index_of(nir_find_sampler_variable_with_tex_index(shader, binding)));
   /* Mesa's ties keep their order because glibc's qsort_r is a merge sort. */
   nir_sort_variables_with_modes(shader, by_falling_location, PICK(modes) | nir_var_uniform);
   nir_foreach_variable_in_shader(var, shader)
      ASK(var->index);

   shader->info.name = ralloc_strdup(shader, "original");
   shader->info.workgroup_size[1] = below(9);
   nir_shader *copy = nir_shader_clone(NULL, shader);
   nir_shader *like = nir_shader_create(copy, shader->info.stage, shader->options, &copy->info);
   ASK(copy->info.name != shader->info.name);
   say("%s %u %u %u\n", copy->info.name, copy->num_inputs, copy->num_outputs, like->info.workgroup_size[1]);
   say_variables(copy);
   say_declarations(copy);
   ralloc_free(copy);
}

void
variable_helpers(void)
{
   static const nir_shader_compiler_options options;
   static const gl_shader_stage stages[] = {MESA_SHADER_VERTEX, MESA_SHADER_GEOMETRY, MESA_SHADER_FRAGMENT, MESA_SHADER_MESH};
   for (unsigned i = 0; i < CASES_PER_CHUNK; i++) {
      nir_shader *shader = nir_shader_create(NULL, PICK(stages), &options, NULL);
      begin_case("variables", i);
      declare(shader);
      lay_out(nir_shader_create(shader, MESA_SHADER_KERNEL, &options, NULL));
      ralloc_free(shader);
   }
}
