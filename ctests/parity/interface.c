/* Prints a shader's variables and captures, and reads them from SPIR-V. */
#include "parity.h"

#include "../shader_info.h"

/* The modes that make up an interface. Mesa also reads private variables. */
#define INTERFACE_MODES                                                                              \
   (nir_var_shader_in | nir_var_shader_out | nir_var_system_value | nir_var_uniform | nir_var_image | \
    nir_var_mem_ubo | nir_var_mem_ssbo | nir_var_mem_push_const | nir_var_mem_shared | nir_var_mem_constant)

#define FIELD(name) {#name, var->data.name}

static void
say_variable(const nir_variable *var)
{
   /* Mesa keeps an image's format and an output's buffer and stride in one union. */
   bool is_image = glsl_type_is_image(glsl_without_array(var->type));
   const struct {
      const char *name;
      long long value;
   } fields[] = {
      FIELD(mode), FIELD(read_only), FIELD(centroid), FIELD(sample), FIELD(patch), FIELD(invariant),
      FIELD(explicit_invariant), FIELD(ray_query), FIELD(precision), FIELD(assigned), FIELD(cannot_coalesce),
      FIELD(always_active_io), FIELD(interpolation), FIELD(location_frac), FIELD(compact),
      FIELD(fb_fetch_output), FIELD(bindless), FIELD(explicit_binding), FIELD(explicit_location),
      FIELD(implicit_sized_array), FIELD(max_array_access), FIELD(has_initializer),
      FIELD(is_implicit_initializer), FIELD(is_xfb), FIELD(is_xfb_only), FIELD(explicit_xfb_buffer),
      FIELD(explicit_xfb_stride), FIELD(explicit_offset), FIELD(matrix_layout), FIELD(from_named_ifc_block),
      FIELD(from_ssbo_unsized_array), FIELD(must_be_shader_input), FIELD(used), FIELD(how_declared),
      FIELD(per_view), FIELD(per_primitive), FIELD(per_vertex), FIELD(aliased_shared_memory),
      FIELD(depth_layout), FIELD(stream), FIELD(access), FIELD(descriptor_set), FIELD(index), FIELD(binding),
      FIELD(location), FIELD(alignment), FIELD(driver_location), FIELD(offset),
      {"image.format", is_image ? var->data.image.format : 0},
      {"xfb.buffer", is_image ? 0 : var->data.xfb.buffer},
      {"xfb.stride", is_image ? 0 : var->data.xfb.stride},
      {"node_name", var->data.node_name != NULL},
   };

   say(var->name ? "variable \"%s\":" : "variable%s:", var->name ? var->name : "");
   for (unsigned i = 0; i < ARRAY_SIZE(fields); i++) {
      if (fields[i].value)
         say(" %s=%lld", fields[i].name, fields[i].value);
   }
   say("\n");
   ASK_TYPE(var->type);
   ASK_TYPE(var->interface_type);
}

void
say_variables(nir_shader *shader)
{
   ASK(shader->info.stage);
   nir_foreach_variable_with_modes(var, shader, INTERFACE_MODES)
      say_variable(var);
}

static void
say_info(const nir_xfb_info *info)
{
   if (!info) {
      say("nothing captured\n");
      return;
   }
   say("buffers_written %#x streams_written %#x\n", info->buffers_written, info->streams_written);
   for (unsigned i = 0; i < NIR_MAX_XFB_BUFFERS; i++) {
      say("buffer %u: stride %u varyings %u stream %u\n", i, info->buffers[i].stride,
          info->buffers[i].varying_count, info->buffer_to_stream[i]);
   }
   /* Ties keep their order in Mesa because glibc's qsort is a merge sort. */
   for (unsigned i = 0; i < info->output_count; i++) {
      const nir_xfb_output_info *output = &info->outputs[i];
      say("output: buffer %u offset %u location %u mask %#x component %u\n", output->buffer, output->offset,
          output->location, output->component_mask, output->component_offset);
   }
}

void
say_captures(nir_shader *shader)
{
   gl_shader_stage stage = shader->info.stage;
   if (stage != MESA_SHADER_VERTEX && stage != MESA_SHADER_TESS_EVAL && stage != MESA_SHADER_GEOMETRY)
      return;

   say_info(gather(shader, NULL));
   nir_shader_gather_xfb_info(shader);
   say_info(shader->xfb_info);
   ralloc_free(shader->xfb_info);
   shader->xfb_info = NULL;

   /* Mesa writes past its list of varyings for an array of matrices. */
   nir_foreach_shader_out_variable(var, shader) {
      if (var->data.explicit_xfb_buffer && !lacks(var->type, HAS_MATRIX_ARRAY))
         return;
   }
   nir_xfb_varyings_info *varyings = NULL;
   say_info(gather(shader, &varyings));
   ASK(varyings != NULL);
   for (unsigned i = 0; varyings && i < varyings->varying_count; i++) {
      say("varying: buffer %u offset %u\n", varyings->varyings[i].buffer, varyings->varyings[i].offset);
      say_type("varying type", varyings->varyings[i].type);
   }
}

void
spirv_module(const char *path)
{
   struct module module = load_module(NULL, path);
   nir_shader *shader = read_for_vulkan(module);
#ifdef NIRLAYOUT_VERSION_MAJOR
   forget_what_mesa_lacks(shader, module);
#endif
   ralloc_free(module.words);

   say_variables(shader);
   print_info(&shader->info, say);
   say_declarations(shader);
   say_captures(shader);
   ralloc_free(shader);
}
