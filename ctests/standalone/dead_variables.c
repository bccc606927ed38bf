/* nir_remove_dead_variables, and the other calls with which a driver tidies a shader's variables. */
#include "cases.h"
#include "read_shader.h"

static nir_variable *
find(nir_shader *shader, const char *name)
{
   nir_foreach_variable_in_shader(var, shader) {
      if (var->name && strcmp(var->name, name) == 0)
         return var;
   }
   return NULL;
}

CASE(per_view_distances_are_valid)
{
   nir_shader *shader = read_shader(NULL, "link/indices_nv.mesh.spv");
   nir_validate_shader(shader, NULL);
   REQUIRE(!nirlayout_take_error());
   ralloc_free(shader);
}

CASE(unused_variables_of_the_given_modes_go)
{
   nir_shader *shader = read_shader(NULL, "dead_variables.comp.spv");
   nir_variable_create(shader, nir_var_mem_shared, glsl_int_type(), "own");
   const nir_variable *untouched = find(shader, "untouched");
   REQUIRE(nir_remove_dead_variables(shader, nir_var_uniform, NULL));
   REQUIRE(!find(shader, "untouched") && untouched->data.mode == 0 && find(shader, "measured") && find(shader, "unused"));
   REQUIRE(!nir_remove_dead_variables(shader, nir_var_uniform, NULL));

   REQUIRE(nir_remove_dead_variables(shader, nir_var_all, &(nir_remove_dead_variables_options){0}));
   REQUIRE(!find(shader, "unused") && !find(shader, "only_stored") && !find(shader, "forgotten"));
   REQUIRE(find(shader, "written") && find(shader, "exchanged") && find(shader, "counted") && find(shader, "own"));
   ralloc_free(shader);
}

static bool
is_not_clip_distance(nir_variable *var, void *calls)
{
   ++*(unsigned *)calls;
   return var->data.location != VARYING_SLOT_CLIP_DIST0;
}

CASE(the_callback_is_asked_about_every_variable)
{
   nir_shader *shader = read_shader(NULL, "cases/cached.vert.spv");
   unsigned outputs = 0, calls = 0;
   nir_foreach_shader_out_variable(var, shader)
      outputs++;
   const nir_remove_dead_variables_options options = {is_not_clip_distance, &calls};
   REQUIRE(nir_remove_dead_variables(shader, nir_var_shader_out, &options) && calls == outputs);
   REQUIRE(!nir_find_variable_with_location(shader, nir_var_shader_out, VARYING_SLOT_PSIZ));
   REQUIRE(nir_find_variable_with_location(shader, nir_var_shader_out, VARYING_SLOT_CLIP_DIST0));
   REQUIRE(nir_find_variable_with_location(shader, nir_var_shader_out, VARYING_SLOT_POS) && find(shader, "dead"));
   ralloc_free(shader);
}

static unsigned freed;

static void
count_free(UNUSED void *allocation)
{
   freed++;
}

CASE(sweeping_frees_what_the_shader_no_longer_lists)
{
   nir_shader *shader = read_shader(NULL, "cases/cached.vert.spv");
   nir_shader_gather_xfb_info(shader);
   shader->info.name = "not from ralloc";
   shader->info.label = ralloc_strdup(shader, "label");
   ralloc_set_destructor(find(shader, "unused"), count_free);
   ralloc_set_destructor(find(shader, "tex"), count_free);
   ralloc_steal(ralloc_context(shader), find(shader, "tex"));
   REQUIRE(nir_remove_dead_variables(shader, nir_var_uniform, NULL) && freed == 0);
   nir_sweep(shader);
   REQUIRE(freed == 1 && ralloc_parent(find(shader, "tex")) == shader && shader->xfb_info->output_count == 2);
   REQUIRE(strcmp(shader->info.name, "not from ralloc") == 0 && strcmp(shader->info.label, "label") == 0);
   ralloc_free(shader);
   REQUIRE(freed == 2);
}

CASE(validation_names_the_variable_and_the_pass)
{
   nir_shader *shader = new_shader();
   nir_variable *var = nir_variable_create(shader, nir_var_shader_out, glsl_array_type(glsl_float_type(), 3, 0), "clip");
   var->data.compact = true;
   nir_validate_shader(shader, NULL);
   REQUIRE(!nirlayout_take_error());
   var->data.mode = nir_var_shader_in;
   nir_validate_shader(shader, "after a pass");
   require_message("after a pass: `clip`", "compact");
   var->data.mode = 0;
   nir_validate_shader(shader, NULL);
   require_message("`clip`", "one mode");
   REQUIRE(!nir_fixup_deref_modes(shader) && !nir_fixup_deref_types(shader) && !nir_remove_dead_derefs(shader));
   nir_shader_preserve_all_metadata(shader);
   ralloc_free(shader);
}
