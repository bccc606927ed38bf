/* The functions of nir.h and its companions, and of shader_enums.h. */
#include "calls.h"
#include "nir_serialize.h"

#define SLOTS 32

#ifdef NIRLAYOUT_VERSION_MAJOR
#define OPTIONS NULL
#else
static const nir_shader_compiler_options options;
#define OPTIONS (&options)
#endif

static FILE *nowhere;
static nir_xfb_varyings_info *varyings;

__attribute__((constructor)) static void
open_nowhere(void)
{
   if (!(nowhere = fopen("/dev/null", "w")))
      die("/dev/null", "cannot be opened");
}

static int
by_location(const nir_variable *a, const nir_variable *b)
{
   return a->data.location - b->data.location;
}

/* Some of Mesa's passes need an entry point, which our shaders always have. It is empty. */
static nir_function_impl *
entry_point(nir_shader *shader)
{
#ifndef NIRLAYOUT_VERSION_MAJOR
   nir_function_impl_create(nir_function_create(shader, "main"))->function->is_entrypoint = true;
#endif
   return nir_shader_get_entrypoint(shader);
}

/* Gives a new shader its variables in a random order of `driver_location`, and picks one of them. */
static void
declare(struct arguments *a, gl_shader_stage stage, nir_variable_mode mode, unsigned count)
{
   unsigned *order = ralloc_array(context, unsigned, count);
   for (unsigned i = 0; i < count; i++) {
      const unsigned other = below(i + 1);
      order[i] = i == other ? i : order[other];
      order[other] = i;
   }
   a->shader = nir_shader_create(context, stage, OPTIONS, NULL);
   a->index = below(count);
   for (unsigned i = 0; i < count; i++) {
      a->type = glsl_vec_type(1 + below(4));
      nir_variable *var = nir_variable_create(a->shader, mode, a->type, ralloc_asprintf(context, "value%u", i));
      var->data.driver_location = order[i];
      if (order[i] == a->index)
         a->variable = var;
   }
}

/* Captured outputs. They are vectors and matrices while those fit the slots, and else floats that share them. */
INPUT(outputs, SIZED)
{
   declare(a, MESA_SHADER_VERTEX, nir_var_shader_out, MIN2(size, 4 * SLOTS));
   nir_foreach_variable_in_shader(var, a->shader) {
      const unsigned place = var->data.driver_location;
      if (size > SLOTS / 2) {
         var->type = glsl_float_type();
         var->data.location = VARYING_SLOT_VAR0 + place / 4;
         var->data.location_frac = place % 4;
      } else {
         var->type = below(4) ? var->type : glsl_matrix_type(GLSL_TYPE_FLOAT, 4, 2);
         var->data.location = VARYING_SLOT_VAR0 + 2 * place;
      }
      var->data.xfb.stride = 32 * 4 * SLOTS;
      capture_at(var, place % 2, 32 * (place / 2));
   }
   a->number = a->variable->data.location;
}

INPUT(samplers, SIZED)
{
   declare(a, MESA_SHADER_FRAGMENT, nir_var_uniform, size);
   nir_foreach_variable_in_shader(var, a->shader) {
      var->type = glsl_sampler_type(GLSL_SAMPLER_DIM_2D, false, false, GLSL_TYPE_FLOAT);
      var->data.binding = var->data.driver_location;
   }
}

INPUT(fresh_outputs, SIZED | SPENT) { prepare_outputs(a); }
INPUT(shared, SIZED | SPENT) { declare(a, MESA_SHADER_COMPUTE, nir_var_mem_shared, size); }
INPUT(gathered, SIZED) { prepare_outputs(a), a->captures = gather(a->shader, NULL); }
INPUT(unlisted, SPENT) { prepare_outputs(a), a->variable = nir_variable_clone(a->variable, a->shader); }
INPUT(to_store, SIZED | SPENT) { prepare_outputs(a), blob_init(&a->blob), blob_write_uint32(&a->blob, 0); }
INPUT(stages, SPENT) { a->index = below(MESA_SHADER_COMPUTE + 1); }

INPUT(stored, SIZED | SPENT)
{
   prepare_outputs(a);
   blob_init(&a->blob);
   nir_serialize(&a->blob, a->shader, false);
   blob_reader_init(&a->reader, a->blob.data, a->blob.size);
}

INPUT(with_entry_point, SIZED) { prepare_outputs(a), a->block = entry_point(a->shader); }

/* Nothing is captured, and the fragment shader at `block` declares about half of the outputs. */
INPUT(stage_pairs, SIZED | SPENT)
{
   prepare_with_entry_point(a);
   nir_shader *consumer = a->block = nir_shader_create(context, MESA_SHADER_FRAGMENT, OPTIONS, NULL);
   entry_point(consumer);
   nir_foreach_variable_in_shader(var, a->shader) {
      var->data.explicit_xfb_buffer = var->data.explicit_offset = false;
      if (below(2)) {
         nir_variable *input = nir_variable_clone(var, consumer);
         input->data.mode = nir_var_shader_in;
         nir_shader_add_variable(consumer, input);
      }
   }
}

TIME(nir_shader_create, stages, context, a->index, OPTIONS, NULL)
TIME(nir_shader_clone, fresh_outputs, context, a->shader)
TIME(nir_serialize, to_store, &a->blob, a->shader, false)
TIME(nir_deserialize, stored, context, OPTIONS, &a->reader)
TIME(nir_sweep, fresh_outputs, a->shader)
TIME(nir_validate_shader, outputs, a->shader, "timed")
TIME(nir_print_shader, outputs, a->shader, nowhere)

TIME(nir_variable_create, fresh_outputs, a->shader, nir_var_uniform, a->type, "model_view")
TIME(nir_create_variable_with_location, fresh_outputs, a->shader, nir_var_shader_out, VARYING_SLOT_POS, a->type)
TIME(nir_variable_clone, fresh_outputs, a->variable, a->shader)
TIME(nir_shader_add_variable, unlisted, a->shader, a->variable)
TIME(nir_variable_count_slots, outputs, a->variable, a->variable->type)
TIME(nir_is_arrayed_io, outputs, a->variable, MESA_SHADER_TESS_CTRL)
TIME(nir_get_variable_with_location, outputs, a->shader, nir_var_shader_out, a->number, a->variable->type)
TIME(nir_find_variable_with_location, outputs, a->shader, nir_var_shader_out, a->number)
TIME(nir_find_variable_with_driver_location, outputs, a->shader, nir_var_shader_out, a->index)
TIME(nir_find_sampler_variable_with_tex_index, samplers, a->shader, a->index)

TIME(nir_shader_index_vars, outputs, a->shader, nir_var_shader_out)
TIME(nir_sort_variables_with_modes, fresh_outputs, a->shader, by_location, nir_var_shader_out)
TIME(nir_assign_io_var_locations, fresh_outputs, a->shader, nir_var_shader_out, &first_result, MESA_SHADER_VERTEX)
TIME(nir_lower_vars_to_explicit_types, shared, a->shader, nir_var_mem_shared, glsl_get_natural_size_align_bytes)
TIME(nir_remove_dead_variables, shared, a->shader, nir_var_mem_shared, NULL)
TIME(nir_sort_variables_by_location, fresh_outputs, a->shader, nir_var_shader_out)
TIME(nir_shader_gather_info, with_entry_point, a->shader, a->block)
TIME(nir_remove_unused_varyings, stage_pairs, a->shader, a->block)
static uint64_t every_other_slot[4] = {0x5555555555555555, 0x5555555555555555};
TIME(nir_remove_unused_io_vars, stage_pairs, a->shader, nir_var_shader_out, every_other_slot, every_other_slot)

TIME(nir_shader_gather_xfb_info, fresh_outputs, a->shader)
TIME(nir_gather_xfb_info_with_varyings, fresh_outputs, a->shader, context, &varyings)
TIME(nir_print_xfb_info, gathered, a->captures, nowhere)
TIME(nir_xfb_info_size, gathered, a->captures->output_count)

INPUT(constants, FIXED) { a->number = 16 << below(3), a->index = below(1000); }
#define TO_CONSTANT(name) TIME(nir_const_value_for_##name, constants, a->index, a->number)
TO_CONSTANT(raw_uint) TO_CONSTANT(uint) TO_CONSTANT(int) TO_CONSTANT(bool) TO_CONSTANT(float)
#define FROM_CONSTANT(name, value) TIME(nir_const_value_as_##name, constants, (nir_const_value){.u64 = value}, a->number)
FROM_CONSTANT(uint, a->index) FROM_CONSTANT(int, a->index) FROM_CONSTANT(bool, 0) FROM_CONSTANT(float, 0x3c00)

INPUT(alu_types, FIXED)
{
   a->base = ONE_OF(enum glsl_base_type, GLSL_TYPE_FLOAT, GLSL_TYPE_INT, GLSL_TYPE_UINT, GLSL_TYPE_FLOAT16);
   a->type = glsl_scalar_type(a->base);
   a->number = nir_get_nir_type_for_glsl_base_type(a->base);
}
TIME(nir_get_nir_type_for_glsl_base_type, alu_types, a->base)
TIME(nir_get_nir_type_for_glsl_type, alu_types, a->type)
TIME(nir_get_glsl_base_type_for_nir_type, alu_types, a->number)
TIME(nir_alu_type_get_type_size, alu_types, a->number)
TIME(nir_alu_type_get_base_type, alu_types, a->number)

/* Each of these enums has at least six values. */
INPUT(enumerators, FIXED) { a->index = below(6); }
#define OF_ENUM(function) TIME(function, enumerators, a->index)
OF_ENUM(nir_address_format_bit_size) OF_ENUM(nir_address_format_num_components)
OF_ENUM(nir_address_format_null_value) OF_ENUM(nir_address_format_to_glsl_type) OF_ENUM(nir_num_components_valid)
OF_ENUM(gl_shader_stage_name) OF_ENUM(_mesa_shader_stage_to_string) OF_ENUM(_mesa_shader_stage_to_abbrev)
OF_ENUM(gl_vert_attrib_name) OF_ENUM(gl_frag_result_name) OF_ENUM(gl_system_value_name) OF_ENUM(mesa_scope_name)
TIME(glsl_interp_mode_name, enumerators, a->index / 2)

INPUT(slots, FIXED) { a->index = below(VARYING_SLOT_MAX); }
#define OF_SLOT(function) TIME(function, slots, a->index, MESA_SHADER_FRAGMENT)
OF_SLOT(gl_varying_slot_name_for_stage) OF_SLOT(nir_slot_is_varying) OF_SLOT(nir_slot_is_sysval_output)
OF_SLOT(nir_slot_is_sysval_output_and_varying)
