/* A shader as a Vulkan driver is given it, and the fields of its info, from Mesa or from nirlayout. */
#ifndef CTESTS_SHADER_INFO_H
#define CTESTS_SHADER_INFO_H

#include "mesa_reference.h"

/* The logic of the gather: an output is captured if it, or a member of its blocks, has an offset. */
static inline bool
is_not_captured(nir_variable *var, UNUSED void *data)
{
   if (var->data.mode != nir_var_shader_out || !var->data.explicit_xfb_buffer)
      return true;
   const glsl_type *block = var->interface_type;
   bool has_offset = var->data.explicit_offset;
   if (block && block != var->type && block == glsl_without_array(var->type)) {
      has_offset = false;
      for (unsigned i = 0; i < glsl_get_length(block); i++)
         has_offset |= glsl_get_struct_field_offset(block, i) >= 0;
   }
   return !has_offset;
}

#define REMOVABLE_MODES (nir_var_shader_in | nir_var_shader_out | nir_var_system_value)

#ifdef NIRLAYOUT_VERSION_MAJOR

/* The first entry point, without the inputs and outputs that are neither used nor captured. */
static inline nir_shader *
read_for_vulkan(struct module module)
{
   nirlayout_entry_points *entries = nirlayout_spirv_entry_points(NULL, module.words, module.word_count);
   if (!entries || entries->count == 0)
      die("the module", "has no entry point");
   const nirlayout_spirv_options options = {
      .struct_size = sizeof(options),
      .entry_point = entries->items[0]->name,
      .stage_bit = 1u << entries->items[0]->stage,
      .environment = entries->items[0]->stage == MESA_SHADER_KERNEL ? NIRLAYOUT_ENVIRONMENT_OPENCL : NIRLAYOUT_ENVIRONMENT_VULKAN,
   };
   nirlayout_interface *reflected = nirlayout_interface_from_spirv(entries, module.words, module.word_count, &options);
   if (!reflected)
      die("the module", nirlayout_take_error());
   nir_shader *shader = reflected->shader;
   ralloc_steal(NULL, shader);
   ralloc_free(entries);

   nir_remove_dead_variables(shader, REMOVABLE_MODES,
                             &(nir_remove_dead_variables_options){.can_remove_var = is_not_captured});
   return shader;
}

static inline void
refresh_info(nir_shader *shader)
{
   nir_shader_gather_info(shader, nir_shader_get_entrypoint(shader));
}

/* Before SPIR-V 1.4 Mesa drops the resources that are not used, and it gives an acceleration structure
 * no binding. */
static inline void
forget_what_mesa_lacks(nir_shader *shader, struct module module)
{
   if (module.words[1] < 0x10400)
      nir_remove_dead_variables(shader, nir_var_all & ~REMOVABLE_MODES, NULL);
   nir_foreach_variable_in_shader(var, shader) {
      if (var->data.mode == nir_var_uniform && var->interface_type)
         var->data.descriptor_set = var->data.binding = var->data.explicit_binding = 0;
   }
}

#else

/* Mesa notes a system value only once a driver has lowered its variable to instructions. Ours has both
 * the variables' values and those instructions'. */
static inline void
refresh_info(nir_shader *shader)
{
   nir_shader_gather_info(shader, nir_shader_get_entrypoint(shader));
   nir_shader *lowered = nir_shader_clone(NULL, shader);
   nir_lower_system_values(lowered);
   nir_shader_gather_info(lowered, nir_shader_get_entrypoint(lowered));
   BITSET_OR(shader->info.system_values_read, shader->info.system_values_read, lowered->info.system_values_read);
   nir_foreach_variable_with_modes(var, shader, nir_var_system_value)
      BITSET_SET(shader->info.system_values_read, var->data.location);
   ralloc_free(lowered);
}

/* The passes that Mesa's Vulkan runtime runs on the first entry point, and then a driver's first. */
static inline nir_shader *
read_for_vulkan(struct module module)
{
   nir_shader *shader = translate(module);
   if (!shader)
      die("the module", "was refused");
   nir_lower_variable_initializers(shader, nir_var_function_temp);
   nir_lower_returns(shader);
   nir_inline_functions(shader);
   nir_copy_prop(shader);
   nir_opt_deref(shader);
   nir_remove_non_entrypoints(shader);
   nir_lower_variable_initializers(shader, ~0);
   nir_split_var_copies(shader);
   nir_split_per_member_structs(shader);
   nir_remove_dead_variables(shader, REMOVABLE_MODES,
                             &(nir_remove_dead_variables_options){.can_remove_var = is_not_captured});
   nir_lower_clip_cull_distance_array_vars(shader);
   refresh_info(shader);
   return shader;
}

#endif

/* Gives `print` a line for each field: "mask" or "value", its name, and its number in hexadecimal. */
static inline void
print_info(const shader_info *info, void (*print)(const char *format, ...))
{
#define FIELD(kind, name) print(#kind " " #name " %llx\n", (unsigned long long)info->name)
   FIELD(mask, inputs_read), FIELD(mask, outputs_written), FIELD(mask, outputs_read);
   FIELD(mask, patch_inputs_read), FIELD(mask, patch_outputs_written), FIELD(mask, patch_outputs_read);
   FIELD(mask, per_primitive_inputs), FIELD(mask, per_primitive_outputs);
   FIELD(mask, system_values_read[0]), FIELD(mask, system_values_read[1]);
   FIELD(mask, system_values_read[2]), FIELD(mask, system_values_read[3]);
   FIELD(value, stage), FIELD(value, has_transform_feedback_varyings), FIELD(value, shared_memory_explicit_layout);
   FIELD(value, clip_distance_array_size), FIELD(value, cull_distance_array_size);
   FIELD(value, workgroup_size[0]), FIELD(value, workgroup_size[1]), FIELD(value, workgroup_size[2]);
   if (info->stage == MESA_SHADER_TESS_CTRL || info->stage == MESA_SHADER_TESS_EVAL) {
      FIELD(value, tess._primitive_mode), FIELD(value, tess.tcs_vertices_out), FIELD(value, tess.spacing);
      FIELD(value, tess.ccw), FIELD(value, tess.point_mode);
   } else if (info->stage == MESA_SHADER_GEOMETRY) {
      FIELD(value, gs.input_primitive), FIELD(value, gs.output_primitive), FIELD(value, gs.vertices_in);
      FIELD(value, gs.vertices_out), FIELD(value, gs.invocations);
   } else if (info->stage == MESA_SHADER_FRAGMENT) {
      FIELD(value, fs.early_fragment_tests), FIELD(value, fs.depth_layout), FIELD(value, fs.origin_upper_left);
   } else if (info->stage == MESA_SHADER_MESH) {
      FIELD(value, mesh.max_vertices_out), FIELD(value, mesh.max_primitives_out), FIELD(value, mesh.primitive_type);
   }
#undef FIELD
}

#endif
