/* What the stand-alone face keeps from before Mesa 25.2, so that the comparison with it cannot cover. */
#include "cases.h"

CASE(function_types)
{
   struct glsl_function_param params[] = {{glsl_int_type(), true, false}, {glsl_vec4_type(), true, true}};
   const glsl_type *function = glsl_function_type(glsl_float_type(), params, 2);
   REQUIRE(function == glsl_function_type(glsl_float_type(), params, 2));
   params[1].in = false;
   REQUIRE(function != glsl_function_type(glsl_float_type(), params, 2));
   REQUIRE(function->base_type == GLSL_TYPE_FUNCTION && glsl_get_length(function) == 2);
   REQUIRE(glsl_get_function_return_type(function) == glsl_float_type());
   const struct glsl_function_param *second = glsl_get_function_param(function, 1);
   REQUIRE(second->type == glsl_vec4_type() && second->in && second->out);
   REQUIRE(glsl_type_is_error(glsl_get_function_param(function, 2)->type));
   require_message("member 2", "");
}

CASE(sampler_targets)
{
   REQUIRE(glsl_get_sampler_target(&glsl_type_builtin_sampler2DMS) == 0);
   REQUIRE(glsl_get_sampler_target(&glsl_type_builtin_isamplerCubeArray) == 2);
   REQUIRE(glsl_get_sampler_target(&glsl_type_builtin_sampler2DShadow) == 10);
   REQUIRE(glsl_get_gl_type(glsl_array_type(glsl_vec4_type(), 2, 0)) == 0x8B52);
}

static int
vec4_slots(const glsl_type *type, bool bindless)
{
   return glsl_count_vec4_slots(type, false, bindless);
}

CASE(slot_counts)
{
   nir_shader *shader = new_shader();
   REQUIRE(shader->num_inputs == 0 && shader->num_uniforms == 0 && shader->num_outputs == 0);
   nir_variable_create(shader, nir_var_uniform, &glsl_type_builtin_mat3, "matrix");
   nir_variable_create(shader, nir_var_uniform, &glsl_type_builtin_sampler2D, "bound");
   nir_variable_create(shader, nir_var_shader_in, glsl_dvec4_type(), "input");
   nir_variable_create(shader, nir_var_uniform, &glsl_type_builtin_sampler2D, "handle")->data.bindless = true;
   nir_variable *last = nir_variable_create(shader, nir_var_uniform, glsl_float_type(), NULL);
   nir_assign_var_locations(shader, nir_var_uniform, &shader->num_uniforms, vec4_slots);
   nir_assign_var_locations(shader, nir_var_shader_in, &shader->num_inputs, vec4_slots);
   REQUIRE(shader->num_uniforms == 5 && last->data.driver_location == 4 && shader->num_inputs == 2);

   nir_foreach_uniform_variable_safe(var, shader) {
      exec_node_remove(&var->node);
      ralloc_free(var);
   }
   REQUIRE(exec_list_length(&shader->variables) == 1);
   ralloc_free(shader);
}

CASE(the_gather_returns_its_results)
{
   nir_shader *shader = new_shader();
   nir_xfb_varyings_info *const untouched = (void *)shader, *varyings = untouched;
   nir_variable *var = nir_variable_create(shader, nir_var_shader_out, glsl_dvec_type(3), "normal");
   REQUIRE(!nir_gather_xfb_info_with_varyings(shader, shader, &varyings) && varyings == untouched);

   var->data.location = VARYING_SLOT_VAR0;
   var->data.explicit_xfb_buffer = true;
   REQUIRE(nir_gather_xfb_info(shader, shader)->output_count == 0);

   var->data.explicit_offset = true;
   nir_xfb_info *info = nir_gather_xfb_info(shader, NULL);
   REQUIRE(!ralloc_parent(info) && !shader->xfb_info && info->buffers[0].varying_count == 0);
   REQUIRE(info->output_count == 2 && info->outputs[1].offset == 16);
   ralloc_free(info);

   info = nir_gather_xfb_info_with_varyings(shader, var, &varyings);
   REQUIRE(ralloc_parent(info) == var && ralloc_parent(varyings) == var && info->buffers[0].varying_count == 1);
   ralloc_free(shader);
}

CASE(the_gather_with_varyings_also_stores_a_copy)
{
   nir_shader *shader = new_shader();
   nir_variable *var = add_capture(shader, glsl_dvec_type(3), "normal");
   add_earlier_info(shader);
   nir_xfb_varyings_info *varyings;
   nir_xfb_info *info = nir_gather_xfb_info_with_varyings(shader, NULL, &varyings);
   REQUIRE(earlier_info_freed && shader->xfb_info != info && ralloc_parent(shader->xfb_info) == shader);
   REQUIRE(info->output_count == 2 && memcmp(info, shader->xfb_info, nir_xfb_info_size(2)) == 0);
   ralloc_free(info);
   ralloc_free(varyings);
   REQUIRE(shader->xfb_info->outputs[1].offset == 16 && shader->xfb_info->buffers[0].varying_count == 1);

   var->data.xfb.buffer = NIR_MAX_XFB_BUFFERS;
   REQUIRE(!nir_gather_xfb_info_with_varyings(shader, shader, NULL) && !shader->xfb_info);
   require_message("normal", "buffer");
   ralloc_free(shader);
}

CASE(per_vertex_io_is_older_than_mesh_shaders)
{
   nir_shader *shader = new_shader();
   const glsl_type *array = glsl_array_type(glsl_vec4_type(), 3, 0);
   nir_variable *in = nir_variable_create(shader, nir_var_shader_in, array, "in");
   nir_variable *out = nir_variable_create(shader, nir_var_shader_out, array, "out");
   in->data.per_vertex = out->data.per_view = true;
   for (gl_shader_stage stage = MESA_SHADER_VERTEX; stage <= MESA_SHADER_MESH; stage++) {
      REQUIRE(nir_is_per_vertex_io(in, stage) == (stage >= MESA_SHADER_TESS_CTRL && stage <= MESA_SHADER_GEOMETRY));
      REQUIRE(nir_is_per_vertex_io(out, stage) == (stage == MESA_SHADER_TESS_CTRL));
   }
   in->data.patch = true;
   REQUIRE(!nir_is_per_vertex_io(in, MESA_SHADER_TESS_EVAL));
   ralloc_free(shader);
}

static unsigned sizes_asked;

static void
counted_size(const glsl_type *type, unsigned *size, unsigned *align)
{
   sizes_asked++;
   glsl_get_natural_size_align_bytes(type, size, align);
}

CASE(a_struct_that_variables_share_is_laid_out_once)
{
   enum { COUNT = 100 };
   glsl_struct_field fields[COUNT];
   for (unsigned i = 0; i < COUNT; i++)
      fields[i] = member(glsl_float_type(), "a");
   const glsl_type *type = glsl_struct_type(fields, COUNT, "S", false);
   nir_shader *shader = new_shader();
   for (unsigned i = 1; i <= COUNT; i++) {
      nir_variable_create(shader, nir_var_mem_shared, type, "plain");
      nir_variable_create(shader, nir_var_mem_shared, glsl_array_type(type, i, 0), "array");
   }
   REQUIRE(nir_lower_vars_to_explicit_types(shader, nir_var_mem_shared, counted_size));
   REQUIRE(sizes_asked == COUNT && shader->info.shared_size == 4 * COUNT * (COUNT + COUNT * (COUNT + 1) / 2));
   ralloc_free(shader);
}

CASE(an_info_prints_as_in_mesa)
{
   nir_shader *shader = new_shader();
   add_capture(shader, glsl_vec2_type(), "uv")->data.xfb.stride = 8;
   FILE *file = tmpfile();
   REQUIRE(file);
   nir_print_xfb_info(nir_gather_xfb_info(shader, shader), file);
   char text[512] = "";
   rewind(file);
   REQUIRE(fread(text, 1, sizeof(text) - 1, file) > 0);
   REQUIRE(strstr(text, "buffer0: stride=8 varying_count=0 stream=0\noutput_count: 1\n"));
   REQUIRE(strstr(text, "component_offset=0, component_mask=0x3\n"));
   fclose(file);
   ralloc_free(shader);
}
