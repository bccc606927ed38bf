/* A driver's shader from Mesa or from nirlayout, and all that can be seen in it as text.
 * state.py writes the two lists of fields from our nir.h, so that a new one cannot be missed. */
#ifndef DRIVER_STATE_H
#define DRIVER_STATE_H

#include "shader_info.h"

/* Mesa also has private variables, which are temporaries. */
#define SEEN_MODES (nir_var_all & ~(nir_var_shader_temp | nir_var_function_temp))

#define IS(name) (info->stage == MESA_SHADER_##name)
#define HAS_vs IS(VERTEX)
#define HAS_tess (IS(TESS_CTRL) || IS(TESS_EVAL))
#define HAS_gs IS(GEOMETRY)
#define HAS_fs IS(FRAGMENT)
#define HAS_cs (IS(COMPUTE) || IS(KERNEL))
#define HAS_mesh (IS(MESH) || IS(TASK))

static inline void
print_field(const char *name, long long value)
{
   if (value)
      printf(" %s=%llx", name, (unsigned long long)value);
}

static inline void
print_constant(const nir_constant *constant, const glsl_type *type)
{
   printf(" {");
   for (unsigned i = 0; i < constant->num_elements; i++)
      print_constant(constant->elements[i], glsl_type_is_struct_or_ifc(type) ? glsl_get_struct_field(type, i) : glsl_get_array_element(type));
   for (unsigned i = 0; glsl_type_is_vector_or_scalar(type) && i < glsl_get_vector_elements(type); i++)
      printf(" %llx", (unsigned long long)nir_const_value_as_uint(constant->values[i], glsl_get_bit_size(type)));
   printf(" }");
}

static inline void
print_variable(const nir_variable *var)
{
   /* Mesa keeps these three in one union. */
   const glsl_type *element = glsl_without_array(var->type);
   const bool has_image = glsl_type_is_image(element), has_sampler = glsl_type_is_sampler(element);
   const bool has_xfb = !has_image && !has_sampler;
   printf("variable %s %s:", glsl_get_type_name(var->type), var->name ? var->name : "-");
#define FIELD(name) print_field(#name, var->data.name);
#include "variable_fields.inc"
#undef FIELD
   print_field("node_name", var->data.node_name != NULL);
   if (var->interface_type)
      printf(" in %s", glsl_get_type_name(var->interface_type));
   if (var->constant_initializer)
      print_constant(var->constant_initializer, var->type);
   printf("\n");
}

static inline void
print_shader(nir_shader *shader)
{
   const shader_info *info = &shader->info;
   printf("info %s:", info->name ? info->name : "-");
#define FIELD(name) print_field(#name, info->name);
#include "info_fields.inc"
#undef FIELD
   print_field("num_inputs", shader->num_inputs);
   print_field("num_outputs", shader->num_outputs);
   print_field("num_uniforms", shader->num_uniforms);
   printf("\n");
   for (unsigned i = 0; shader->xfb_info && i < shader->xfb_info->output_count; i++) {
      const nir_xfb_output_info *output = &shader->xfb_info->outputs[i];
      printf("capture %u %u %u %x\n", output->buffer, output->offset, output->location, output->component_mask);
   }
   nir_foreach_variable_with_modes(var, shader, SEEN_MODES)
      print_variable(var);
}

/* Mesa's instructions name a block or an acceleration structure by its binding, so there even one that
 * is used has a dead variable. Ours keeps it, having no other place for the binding. */
static inline bool
is_named_by_binding(const nir_variable *var)
{
   return var->interface_type && (var->data.mode & (nir_var_uniform | nir_var_mem_ubo | nir_var_mem_ssbo | nir_var_mem_constant));
}

/* The first entry point, without what only one of the two libraries has in it. */
static inline nir_shader *
read_driver_shader(const char *path)
{
   struct module module = load_module(NULL, path);
   nir_shader *shader = read_for_vulkan(module);
#ifdef NIRLAYOUT_VERSION_MAJOR
   forget_what_mesa_lacks(shader, module);
#else
   if (shader->info.stage <= MESA_SHADER_GEOMETRY && shader->info.stage != MESA_SHADER_TESS_CTRL)
      nir_shader_gather_xfb_info(shader);
#endif
   ralloc_free(module.words);
   return shader;
}

#endif
