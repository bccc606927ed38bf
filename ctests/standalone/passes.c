/* What a driver's passes do to variables: copy, rename, move, remove and sweep them. Valgrind finds
 * any freed memory that is read. The expected values are Mesa 25.2.6's. */
#include "cases.h"
#include "compiler/shader_info.h"
#include "nir_serialize.h"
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

static struct blob
stored(const nir_shader *shader)
{
   struct blob blob;
   blob_init(&blob);
   nir_serialize(&blob, shader, false);
   return blob;
}

/* Frees `expected`. */
static void
require_bytes(const nir_shader *shader, struct blob expected)
{
   struct blob actual = stored(shader);
   REQUIRE(!actual.out_of_memory && actual.size == expected.size && memcmp(actual.data, expected.data, actual.size) == 0);
   blob_finish(&actual);
   blob_finish(&expected);
}

static void
gather_info(nir_shader *shader)
{
   nir_shader_gather_info(shader, nir_shader_get_entrypoint(shader));
}

enum fate { SWEPT, SWEPT_WITH_ITS_NAME, FREED, LEFT_IN_A_FREED_SHADER };

static void
replace_with_copies(const char *path, enum fate fate)
{
   nir_shader *from = read_shader(NULL, path), *to = from;
   struct blob before = stored(from);
   if (fate == LEFT_IN_A_FREED_SHADER) {
      to = nir_shader_clone(NULL, from);
      exec_list_make_empty(&to->variables);
   }
   struct exec_list originals;
   exec_list_move_nodes_to(&from->variables, &originals);
   nir_foreach_variable_in_list_safe(var, &originals) {
      nir_variable *copy = memcpy(ralloc(to, nir_variable), var, sizeof(*var));
      if (fate != SWEPT_WITH_ITS_NAME) {
         ralloc_steal(copy, copy->name);
         ralloc_steal(copy, copy->constant_initializer);
      }
      nir_shader_add_variable(to, copy);
      if (fate == FREED)
         ralloc_free(var);
   }
   if (to != from)
      ralloc_free(from);
   nir_sweep(to);
   require_bytes(to, before);
   ralloc_free(to);
}

CASE(a_copy_by_memcpy_outlives_its_original)
{
   /* They have split blocks, whole blocks, semantics and an initial value. */
   const char *const paths[] = {"cases/cached.vert.spv", "xfb_block_vs_struct_array.vert.spv",
                                "reflect/semantics.frag.hlsl.spv", "driver/gl_init.frag.spv"};
   for (unsigned i = 0; i < COUNT_OF(paths); i++) {
      for (enum fate fate = SWEPT; fate <= LEFT_IN_A_FREED_SHADER; fate++)
         replace_with_copies(paths[i], fate);
   }
}

CASE(names_keep_their_addresses_through_a_sweep)
{
   nir_shader *shader = new_shader();
   const char *name = shader->info.name = ralloc_strdup(shader, "name");
   const char *label = shader->info.label = ralloc_strdup(ralloc_context(shader), "label");
   nir_variable *var = add_capture(shader, glsl_float_type(), NULL), *fixed = add_capture(shader, var->type, NULL);
   const char *own = var->name = ralloc_strdup(shader, "own");
   var->data.node_name = ralloc_strdup(shader, "node");
   fixed->name = (char *)"not from ralloc";
   nir_sweep(shader);
   nir_sweep(shader);
   REQUIRE(shader->info.name == name && shader->info.label == label && var->name == own);
   REQUIRE(!strcmp(name, "name") && !strcmp(label, "label") && !strcmp(own, "own"));
   REQUIRE(!strcmp(var->data.node_name, "node") && !strcmp(fixed->name, "not from ralloc"));

   void *elsewhere = ralloc_context(NULL);
   shader->info.name = ralloc_strdup(elsewhere, "lent");
   nir_sweep(shader);
   ralloc_free(elsewhere);
   REQUIRE(!strcmp(shader->info.name, "lent"));
   ralloc_free(shader);
}

static bool is_freed;

static void
note_free(UNUSED void *block)
{
   is_freed = true;
}

CASE(what_an_interface_lists_lasts_as_long_as_it_does)
{
   static struct spirv module;
   read_spirv("driver/stale_count.frag.spv", &module);
   nirlayout_interface *found = nirlayout_interface_from_spirv(NULL, module.words, module.size / 4, NULL);
   const nir_variable *spare = found->descriptors[1]->variable;
   ralloc_set_destructor(spare, note_free);
   nir_sweep(found->shader);
   REQUIRE(nir_remove_dead_variables(found->shader, nir_var_uniform, NULL));
   nir_sweep(found->shader);
   REQUIRE(!is_freed && !strcmp(spare->name, "spare") && spare->data.binding == 1);
   ralloc_free(found);
   REQUIRE(is_freed);
}

CASE(a_listed_variable_with_no_mode_is_refused)
{
   nir_shader *shader = new_shader();
   add_capture(shader, glsl_float_type(), "lost")->data.mode = 0;
   REQUIRE(!nir_shader_clone(NULL, shader));
   require_message("mode", "0");
   struct blob blob = stored(shader);
   REQUIRE(blob.out_of_memory && blob.size == 0);
   require_message("mode", "0");
   ralloc_free(shader);
}

CASE(gathering_counts_only_the_textures_that_are_left)
{
   nir_shader *shader = read_shader(NULL, "driver/stale_count.frag.spv");
   bool progress = false;
   REQUIRE(shader->info.num_textures == 9);
   NIR_PASS(progress, shader, nir_remove_dead_variables, nir_var_uniform, NULL);
   NIR_PASS(_, shader, nir_fixup_deref_modes);
   NIR_PASS_V(shader, nir_shader_gather_info, nir_shader_get_entrypoint(shader));
   REQUIRE(progress && shader->info.num_textures == 1);
   ralloc_free(shader);
}

CASE(gathering_follows_a_variable_that_has_moved)
{
   nir_shader *shader = read_shader(NULL, "driver/stale_count.frag.spv");
   find(shader, "c")->data.location = FRAG_RESULT_DATA3;
   nir_create_variable_with_location(shader, nir_var_shader_in, VARYING_SLOT_VAR0, glsl_vec4_type());
   gather_info(shader);
   REQUIRE(shader->info.outputs_written == BITFIELD64_BIT(FRAG_RESULT_DATA3) && shader->info.inputs_read == 0);
   find(shader, "c")->data.mode = nir_var_shader_temp;
   gather_info(shader);
   REQUIRE(shader->info.outputs_written == 0);
   ralloc_free(shader);
}

CASE(varyings_that_the_other_stage_lacks_go)
{
   nir_shader *vs = nir_shader_create(NULL, MESA_SHADER_VERTEX, NULL), *fs = nir_shader_create(vs, MESA_SHADER_FRAGMENT, NULL);
   const glsl_type *vec2 = glsl_vec_type(2);
   nir_create_variable_with_location(vs, nir_var_shader_out, VARYING_SLOT_POS, glsl_vec4_type());
   nir_create_variable_with_location(vs, nir_var_shader_out, VARYING_SLOT_VAR1, vec2);
   nir_create_variable_with_location(fs, nir_var_shader_in, VARYING_SLOT_VAR1, vec2);
   nir_variable *unread = nir_create_variable_with_location(vs, nir_var_shader_out, VARYING_SLOT_VAR2, vec2);
   nir_create_variable_with_location(fs, nir_var_shader_in, VARYING_SLOT_VAR2, vec2)->data.location_frac = 2;
   add_capture(vs, vec2, "captured");
   REQUIRE(nir_remove_unused_varyings(vs, fs) && !nir_remove_unused_varyings(vs, fs));
   REQUIRE(unread->data.location == NUM_TOTAL_VARYING_SLOTS);
   nir_assign_io_var_locations(vs, nir_var_shader_out);
   nir_assign_io_var_locations(fs, nir_var_shader_in);
   REQUIRE(vs->num_outputs == 3 && fs->num_inputs == 1);

   REQUIRE(!nir_remove_unused_io_vars(vs, nir_var_uniform, NULL, NULL));
   require_message("mode", "2");
   ralloc_free(vs);
}

CASE(a_pass_visits_the_entry_point_once)
{
   nir_shader *original = nir_shader_create(NULL, MESA_SHADER_COMPUTE, NULL, &(shader_info){.num_ubos = 1, .num_ssbos = 2});
   nir_shader *shader = nir_shader_clone(NULL, original);
   ralloc_free(original);
   unsigned visits = 0;
   nir_foreach_function_with_impl(function, impl, shader)
      visits += function->shader == shader && impl->function == function && function->is_entrypoint;
   nir_foreach_function_impl(impl, shader)
      visits += nir_progress(true, impl, nir_metadata_control_flow) && !nir_no_progress(impl);
   REQUIRE(visits == 2 && shader->info.num_ssbos == 2);
   ralloc_free(shader);
}

CASE(a_variable_can_be_named_after_itself)
{
   nir_shader *shader = new_shader();
   nir_variable *var = nir_variable_create(shader, nir_var_mem_ubo, glsl_float_type(), "a");
   nir_variable *other = nir_variable_create_zeroed(shader);
   nir_variable_set_name(shader, var, var->name);
   nir_variable_set_namef(shader, var, "%s@%d", var->name, 1);
   nir_variable_append_namef(shader, var, "-%s", var->name);
   nir_variable_steal_name(shader, other, var);
   REQUIRE(!var->name && !strcmp(other->name, "a@1-a@1") && !nir_variable_is_in_ubo(var));
   var->interface_type = var->type;
   REQUIRE(nir_variable_is_in_ubo(var) && nir_variable_is_in_block(var) && !nir_variable_is_in_ssbo(var));
   ralloc_free(shader);
}

CASE(an_initial_value_is_read_cloned_and_stored)
{
   nir_shader *shader = read_shader(NULL, "driver/gl_init.frag.spv");
   REQUIRE(find(shader, "exposure")->constant_initializer->values[0].f32 == 1.0f);

   nir_constant one = {.values = {{.u16 = 0}, {.u16 = 7}}}, zero = {.is_null_constant = true};
   nir_constant array = {.num_elements = 2, .elements = (nir_constant *[]){&one, &zero}};
   const glsl_type *pair = glsl_vector_type(GLSL_TYPE_UINT16, 2);
   nir_variable *table = nir_variable_create(shader, nir_var_mem_constant, glsl_array_type(pair, 2, 0), "table");
   table->constant_initializer = &array;
   struct blob blob = stored(nir_shader_clone(shader, shader));
   struct blob_reader reader;
   blob_reader_init(&reader, blob.data, blob.size);
   const nir_constant *back = find(nir_deserialize(shader, NULL, &reader), "table")->constant_initializer;
   REQUIRE(back->num_elements == 2 && back->elements[0]->values[1].u16 == 7 && back->elements[1]->is_null_constant);
   require_bytes(shader, blob);

   array.num_elements = 1;
   REQUIRE(!nir_variable_clone(table, shader));
   require_message("initial value", "1");
   ralloc_free(shader);
}

CASE(an_input_attachment_fetches_from_the_framebuffer)
{
   nir_shader *shader = read_shader(NULL, "driver/subpass.frag.spv");
   REQUIRE(find(shader, "prev")->data.fb_fetch_output);
   ralloc_free(shader);
}

CASE(a_per_vertex_block_lies_where_its_members_do)
{
   nir_shader *shader = read_shader(NULL, "driver/pervertex_block.frag.spv");
   nir_assign_io_var_locations(shader, nir_var_shader_in);
   REQUIRE(shader->num_inputs == 4 && shader->info.inputs_read == 0xf00000000);
   REQUIRE(find(shader, "uv")->data.driver_location == 1 && find(shader, "v")->data.driver_location == 2);
   ralloc_free(shader);
}

CASE(packed_indices_have_a_variable)
{
   nir_shader *shader = read_shader(NULL, "driver/packed_indices.mesh.spv");
   const nir_variable *var = nir_find_variable_with_location(shader, nir_var_shader_out, VARYING_SLOT_PRIMITIVE_INDICES);
   REQUIRE(shader->info.outputs_written == 0xc000000 && var && glsl_get_length(var->type) == 12);
   ralloc_free(shader);
}

CASE(a_long_builtin_array_shares_no_driver_location)
{
   nir_shader *shader = nir_shader_create(NULL, MESA_SHADER_MESH, NULL, NULL);
   nir_variable *indices = nir_variable_create(shader, nir_var_shader_out, glsl_array_type(glsl_uint_type(), 12, 0), "indices");
   nir_variable *color = nir_variable_create(shader, nir_var_shader_out, glsl_array_type(glsl_vec4_type(), 3, 0), "color");
   indices->data.location = VARYING_SLOT_PRIMITIVE_INDICES;
   color->data.location = VARYING_SLOT_VAR0;
   nir_assign_io_var_locations(shader, nir_var_shader_out, &shader->num_outputs, MESA_SHADER_MESH);
   REQUIRE(indices->data.driver_location == 0 && color->data.driver_location == 12 && shader->num_outputs == 13);
   ralloc_free(shader);
}

CASE(a_kernel_has_its_arguments_and_its_sampler)
{
   nir_shader *shader = read_shader(NULL, "driver/kernel.spvasm.spv");
   const nir_variable *image = nir_find_variable_with_location(shader, nir_var_image, 0);
   const nir_variable *sampler = nir_find_variable_with_location(shader, nir_var_uniform, -1);
   REQUIRE(shader->info.cs.has_variable_shared_mem && image->data.read_only && image->data.access == ACCESS_NON_WRITEABLE);
   REQUIRE(nir_find_variable_with_location(shader, nir_var_uniform, 1)->data.read_only);
   REQUIRE(sampler && sampler->data.sampler.is_inline_sampler && sampler->data.sampler.addressing_mode == 1);
   REQUIRE(sampler->data.sampler.normalized_coordinates && sampler->data.sampler.filter_mode == 1);
   ralloc_free(shader);
}

CASE(a_shader_whose_captures_cannot_be_gathered_is_refused)
{
   static struct spirv module;
   read_spirv("driver/bad_captures.vert.spv", &module);
   REQUIRE(!nirlayout_shader_from_spirv(NULL, module.words, module.size / 4, NULL));
   require_message("trail", "buffer");
}
