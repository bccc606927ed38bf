/* run-functions FILE.spv: runs functions of Mesa 26.1's drivers, each on its own copy of the shader, and
 * prints what they give. It must print the same against Mesa 25.2 and against nirlayout. */
#include "state.h"

#ifndef NIRLAYOUT_VERSION_MAJOR
/* Mesa 26.1's name. */
typedef gl_shader_stage mesa_shader_stage;
#endif

#include "pass_stubs.h"

#include "runnable.inc"

#define RUN(function, arguments) RUN_IF(true, function, (function arguments, 0))
#define ASK(function, arguments) RUN_IF(true, function, function arguments)
#define RUN_IF(condition, function, call)                               \
   if (condition) {                                                     \
      nir_shader *nir = nir_shader_clone(NULL, original);               \
      printf("== " #function " %llx\n", (unsigned long long)(call));    \
      print_shader(nir);                                                \
      ralloc_free(nir);                                                 \
   }

static bool
can_remove_uniform(nir_variable *var, void *data)
{
   return can_remove_var(var, data) && (nir_variable_is_in_block(var) || !is_named_by_binding(var));
}

static void
remove_dead_uniforms(nir_shader *nir)
{
   const nir_remove_dead_variables_options options = {.can_remove_var = can_remove_uniform};
   nir_remove_dead_variables(nir, nir_var_uniform | nir_var_image | nir_var_mem_ubo | nir_var_mem_ssbo, &options);
}

/* Mesa's gather finds no system value in variables, so the functions that call it are not asked about those. */
static int
without_system_values(nir_shader *nir)
{
   BITSET_ZERO(nir->info.system_values_read);
   return 0;
}

/* Makes the first generic output the edge flag, which no module has. */
static nir_shader *
with_edge_flag(nir_shader *nir)
{
   nir_variable *var = nir_find_variable_with_location(nir, nir_var_shader_out, VARYING_SLOT_VAR0);
   if (var)
      var->data.location = VARYING_SLOT_EDGE;
   return nir;
}

int
main(int argc, char **argv)
{
   if (argc != 2)
      die("usage", "run-functions FILE.spv");
   glsl_type_singleton_init_or_ref();
   nir_shader *original = read_driver_shader(argv[1]);
   const gl_shader_stage stage = original->info.stage;
   print_shader(original);

   ASK(iris_fix_edge_flags, (with_edge_flag(nir)));
   ASK(crocus_fix_edge_flags, (with_edge_flag(nir)));
   RUN_IF(true, modify_nir_info, (modify_nir_info(nir), without_system_values(nir)));
   RUN_IF(stage == MESA_SHADER_MESH, brw_mesh_compact_io, (brw_mesh_compact_io(nir, nir), without_system_values(nir)));
   ASK(brw_needs_vertex_attributes_bypass, (nir));
   RUN(i915_finalize_nir, (NULL, nir, false));
   RUN_IF(stage == MESA_SHADER_TESS_EVAL, resize_input_array, (resize_input_array(nir, NULL, stage, 3), 0));
   RUN(remove_dead_varyings_pre_linking, (nir));
   RUN_IF(true, can_remove_var, (remove_dead_uniforms(nir), 0));
   RUN(set_always_active_io, (nir, nir_var_shader_out));
   RUN(dxil_reassign_driver_locations, (nir, nir_var_shader_in, 0x500000001, NULL));
   RUN(dxil_sort_by_driver_location, (nir, nir_var_shader_out));
   RUN_IF(stage == MESA_SHADER_FRAGMENT, dxil_sort_ps_outputs, (dxil_sort_ps_outputs(nir), 0));
   RUN_IF(stage == MESA_SHADER_FRAGMENT, dxil_nir_forward_front_face, dxil_nir_forward_front_face(nir));
   RUN(add_runtime_data_var, (nir, 1, 2));
   ASK(zink_shader_has_cubes, (nir));
   ASK(check_psiz, (nir));
   RUN_IF(stage == MESA_SHADER_FRAGMENT, zink_flat_flags, zink_flat_flags(nir));
   RUN_IF(stage == MESA_SHADER_FRAGMENT, lower_dual_blend, lower_dual_blend(nir));
   ralloc_free(original);
   glsl_type_singleton_decref();
   return 0;
}
