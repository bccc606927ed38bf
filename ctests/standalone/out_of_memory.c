/* Every exported function that can allocate, with each allocation failing. The script allocating-calls
 * fails if one is missing. To add a call, put it in a TRY in one of these jobs: see failing.h. */
#include "failing.h"
#include "nir_serialize.h"
#include "read_shader.h"

JOB(allocations)
{
   TRY(ralloc_context(context));
   TRY(ralloc_size(context, 8));
   TRY(rzalloc_size(context, 8));
   TRY(ralloc_array_size(context, 8, 2));
   TRY(rzalloc_array_size(context, 8, 2));
   TRY(ralloc_memdup(context, "text", 4));
   TRY(ralloc_strdup(context, "text"));
   TRY(ralloc_strndup(context, "text", 2));
   TRY(ralloc_asprintf(context, "%d", 1));
   void *block = ralloc_size(context, 8);
   TRY(block = reralloc_size(context, block, 16));
   TRY(block = rerzalloc_size(context, block, 16, 32));
   TRY(block = reralloc_array_size(context, block, 8, 8));
   TRY(block = rerzalloc_array_size(context, block, 8, 8, 16));
}

static void
finish_blob(void *blob)
{
   blob_finish(blob);
}

/* A blob that is finished with the context, and has `size` bytes. */
static struct blob *
new_blob(size_t size)
{
   struct blob *blob = ralloc(context, struct blob);
   blob_init(blob);
   ralloc_set_destructor(blob, finish_blob);
   if (size)
      blob_reserve_bytes(blob, size);
   return blob;
}

/* As in Mesa, a blob shows a failure by its flag, and sets no message. */
CASE(blobs)
{
   context = ralloc_context(NULL);
#define REQUIRE_FLAG(size, succeeded)                        \
   do {                                                      \
      struct blob *blob = new_blob(size);                    \
      allocations_left = 0;                                  \
      REQUIRE(!(succeeded) && blob->out_of_memory);          \
      allocations_left = -1;                                 \
      puts(#succeeded);                                      \
   } while (0)
   REQUIRE_FLAG(5001, blob_align(blob, 1 << 20));
   REQUIRE_FLAG(0, blob_reserve_bytes(blob, 1) >= 0);
   REQUIRE_FLAG(0, blob_reserve_intptr(blob) >= 0);
   REQUIRE_FLAG(0, blob_reserve_uint32(blob) >= 0);
   REQUIRE_FLAG(0, blob_write_bytes(blob, "a", 1));
   REQUIRE_FLAG(0, blob_write_string(blob, "a"));
   REQUIRE_FLAG(0, blob_write_intptr(blob, 1));
   REQUIRE_FLAG(0, blob_write_uint8(blob, 1));
   REQUIRE_FLAG(0, blob_write_uint16(blob, 1));
   REQUIRE_FLAG(0, blob_write_uint32(blob, 1));
   REQUIRE_FLAG(0, blob_write_uint64(blob, 1));
   ralloc_free(context);
}

/* Uses up the room that the cache of types has, so that the next new type must allocate. */
static void
fill_the_cache(void)
{
   static char name[4097];
   static unsigned count;
   const bool kept_failing = keeps_failing;
   keeps_failing = true;
   allocations_left = 0;
   for (int length = sizeof(name) - 1; length > 0;) {
      snprintf(name, sizeof(name), "%0*u", length, count++);
      length /= glsl_type_is_error(glsl_subroutine_type(name)) ? 8 : 1;
   }
   nirlayout_take_error();
   allocations_left = -1;
   has_failed = false;
   keeps_failing = kept_failing;
}

#define TRY_TYPE(call)                                     \
   do {                                                    \
      fill_the_cache();                                    \
      TRY_CALL(#call, !glsl_type_is_error(call), false); \
   } while (0)

/* An array that no call has made before, and that is new in any shape that a call may give it. */
static const glsl_type *
array_of(const glsl_type *element)
{
   static unsigned length;
   return glsl_array_type(element, ++length % 1000 + 1, 8);
}

static const glsl_type *
nested_struct(unsigned depth, unsigned width)
{
   glsl_struct_field fields[40];
   const glsl_type *type = array_of(glsl_vec_type(3));
   while (depth--) {
      for (unsigned i = 0; i < width; i++)
         fields[i] = member(i ? &glsl_type_builtin_mat3 : type, "a");
      type = glsl_struct_type(fields, width, "S", false);
   }
   return type;
}

JOB(new_types)
{
   const glsl_type *number = glsl_float_type(), *mat3 = &glsl_type_builtin_mat3;
   const glsl_struct_field field = member(number, "a");
   const struct glsl_cmat_description matrix = {GLSL_TYPE_FLOAT, SCOPE_SUBGROUP, 8, 8, GLSL_CMAT_USE_A};
   TRY_TYPE(glsl_array_type(number, 2, 0));
   TRY_TYPE(glsl_cmat_type(&matrix));
   TRY_TYPE(glsl_explicit_matrix_type(mat3, 16, false));
   TRY_TYPE(glsl_simple_explicit_type(GLSL_TYPE_FLOAT, 2, 2, 8, false, 8));
   TRY_TYPE(glsl_function_type(number, &(struct glsl_function_param){number, true, false}, 1));
   TRY_TYPE(glsl_interface_type(&field, 1, GLSL_INTERFACE_PACKING_STD140, false, "Block"));
   TRY_TYPE(glsl_struct_type(&field, 1, "S", false));
   TRY_TYPE(glsl_struct_type_with_explicit_alignment(&field, 1, "S", false, 16));
   TRY_TYPE(glsl_subroutine_type("shade"));
}

/* Each call gets a `type` of its own, or it would find what the call before it made. */
#define TRY_DERIVED(input, call)       \
   do {                                \
      const glsl_type *type = (input); \
      TRY_TYPE(call);                  \
   } while (0)

JOB(derived_types)
{
   const glsl_type *mat3 = &glsl_type_builtin_mat3;
   TRY_DERIVED(glsl_explicit_matrix_type(mat3, 16, true), glsl_get_array_element(type));
   TRY_DERIVED(glsl_explicit_matrix_type(mat3, 32, true), glsl_get_column_type(type));
   TRY_DERIVED(glsl_explicit_matrix_type(mat3, 48, true), glsl_without_array_or_matrix(type));
   TRY_DERIVED(glsl_explicit_matrix_type(mat3, 64, false), glsl_get_row_type(type));
   TRY_DERIVED(glsl_explicit_matrix_type(mat3, 96, true), glsl_float16_type(type));
   TRY_DERIVED(glsl_simple_explicit_type(GLSL_TYPE_INT, 2, 1, 8, false, 0), glsl_int16_type(type));
   TRY_DERIVED(glsl_simple_explicit_type(GLSL_TYPE_UINT, 2, 1, 8, false, 0), glsl_uint16_type(type));
   TRY_DERIVED(array_of(glsl_vec4_type()), glsl_channel_type(type));
   TRY_DERIVED(array_of(glsl_vec4_type()), glsl_replace_vector_type(type, 2));
   TRY_DERIVED(array_of(glsl_vec4_type()), glsl_type_to_16bit(type));
   TRY_DERIVED(array_of(glsl_vec4_type()), glsl_type_wrap_in_arrays(mat3, type));
   TRY_DERIVED(nested_struct(3, 3), glsl_get_bare_type(type));
   TRY_DERIVED(nested_struct(3, 3), glsl_get_explicit_std430_type(type, false));
   TRY_DERIVED(nested_struct(3, 3), glsl_type_replace_vec3_with_vec4(type));
   TRY_DERIVED(nested_struct(3, 3), nirlayout_get_explicit_scalar_type(type, false));
   TRY_DERIVED(nested_struct(3, 3), nirlayout_get_explicit_type(type, NIRLAYOUT_RULE_HLSL, true));
   TRY_DERIVED(nested_struct(3, 3), glsl_get_explicit_type_for_size_align(type, glsl_get_natural_size_align_bytes, NULL, NULL));
   const glsl_struct_field field = member(mat3, "a");
   TRY_DERIVED(glsl_interface_type(&field, 1, GLSL_INTERFACE_PACKING_STD430, false, "Block"),
               glsl_get_explicit_interface_type(type, true));
   /* It makes the type of the matrix's rows, only to find that a vec3 is not one. */
   const glsl_type *strided = glsl_explicit_matrix_type(mat3, 80, false);
   fill_the_cache();
   TRY_VOID(glsl_get_mul_type(strided, glsl_vec_type(3)));
}

/* Large enough that every list and table on the way has to grow. */
JOB(large_types)
{
   const glsl_type *type = nested_struct(40, 40);
   TRY(!glsl_type_is_error(type = glsl_get_explicit_std140_type(type, true)));
   TRY(nirlayout_type_follows(type, NIRLAYOUT_RULE_STD140, false));
   struct blob *blob = new_blob(0);
   TRY((encode_type_to_blob(blob, type), !blob->out_of_memory));
   struct blob_reader reader;
   blob_reader_init(&reader, blob->data, blob->size);
   TRY(decode_type_from_blob(&reader) == type);
}

static int
by_location(const nir_variable *a, const nir_variable *b)
{
   return a->data.location - b->data.location;
}

/* More variables than a sort handles without allocating. */
JOB(shaders_made_by_hand)
{
   nir_shader *shader;
   nir_variable *var;
   TRY(shader = nir_shader_create(context, MESA_SHADER_VERTEX, NULL, NULL));
   shader->info.name = shader->info.label = "shader";
   TRY(nir_create_variable_with_location(shader, nir_var_shader_in, VERT_ATTRIB_GENERIC0, glsl_vec4_type()));
   TRY(nir_get_variable_with_location(shader, nir_var_shader_in, VERT_ATTRIB_GENERIC1, glsl_vec4_type()));
   const glsl_type *type = nested_struct(2, 2);
   TRY(var = nir_variable_create(shader, nir_var_mem_shared, type, "shared"));
   var->data.node_name = "node";
   TRY(nir_variable_clone(var, shader));
   for (unsigned i = 0; i < 40; i++)
      add_capture(shader, glsl_float_type(), NULL)->data.location = VARYING_SLOT_VAR0 + i % 32;

   nir_xfb_varyings_info *varyings = NULL;
   TRY(nir_gather_xfb_info(shader, context));
   TRY(nir_gather_xfb_info_with_varyings(shader, context, &varyings) || varyings || shader->xfb_info);
   TRY((nir_shader_gather_xfb_info(shader), shader->xfb_info));
   TRY((nir_assign_io_var_locations(shader, nir_var_shader_out, &shader->num_outputs, MESA_SHADER_VERTEX), shader->num_outputs));
   TRY(nir_lower_vars_to_explicit_types(shader, nir_var_mem_shared, glsl_get_natural_size_align_bytes) || var->type != type);
   TRY_VOID(nir_sort_variables_with_modes(shader, by_location, nir_var_shader_out));
   TRY_VOID(nir_sort_variables_by_location(shader, nir_var_shader_out));
   TRY_VOID(nir_sweep(shader));
   TRY(nir_shader_clone(context, shader));

   struct blob *blob = new_blob(0);
   TRY((nir_serialize(blob, shader, false), !blob->out_of_memory));
   struct blob_reader reader;
   blob_reader_init(&reader, blob->data, blob->size);
   TRY(nir_deserialize(context, NULL, &reader));
   TRY_VOID(nir_print_shader(shader, stdout));
}

/* Each module is compared and linked with the one before it. */
static struct spirv module, earlier_module;

static nirlayout_interface *
read_interface(const struct spirv *from)
{
   return nirlayout_interface_from_spirv(context, from->words, from->size / 4, NULL);
}

static void
read_module(void)
{
   const nirlayout_specialization_info values = {1, &(nirlayout_specialization_entry){1, 0, 4}, 4, &(int){5}};
   const size_t count = module.size / 4;
   nirlayout_entry_points *entries;
   TRY(entries = nirlayout_spirv_entry_points(context, module.words, count));
   const nirlayout_spirv_options chosen = {.struct_size = sizeof(chosen), .specialization = &values,
                                           .entry_point = entries->items[0]->name,
                                           .stage_bit = 1u << entries->items[0]->stage};
   TRY_OR_REFUSE(nirlayout_interface_from_spirv(context, module.words, count, &chosen));
   TRY_OR_REFUSE(nirlayout_shader_from_spirv(context, module.words, count, NULL));
   TRY_OR_REFUSE(nirlayout_diff_spirv(context, earlier_module.words, earlier_module.size / 4, module.words, count, NULL));
}

static void
describe_blocks(const nirlayout_interface *found)
{
   nirlayout_block_layout *layouts[8];
   const char *const shaders[] = {"a", "a", "b", "b", "c", "c", "d", "d"};
   unsigned count = 0;
   for (unsigned i = 0; i < MIN2(found->block_count, COUNT_OF(layouts) / 2); i++) {
      const nirlayout_spirv_block *block = found->blocks[i];
      TRY_OR_REFUSE(nirlayout_type_follows(block->type, NIRLAYOUT_RULE_WGSL, false));
      TRY_OR_REFUSE(layouts[count] = nirlayout_get_block_layout(context, block->type, block->kind, NIRLAYOUT_RULE_DECLARED));
      count += layouts[count] != NULL;
      TRY_OR_REFUSE(layouts[count] = nirlayout_get_block_layout(context, block->type, block->kind, NIRLAYOUT_RULE_HLSL));
      count += layouts[count] != NULL;
   }
   TRY_OR_REFUSE(nirlayout_write_host_structs(context, NIRLAYOUT_LANGUAGE_C, layouts, NULL, count));
   TRY_OR_REFUSE(nirlayout_write_host_structs_by_shader(context, NIRLAYOUT_LANGUAGE_RUST, layouts, NULL, shaders, count));
}

static void
link_shaders(const nirlayout_interface *a, const nirlayout_interface *b)
{
   nir_shader *producer = (a->shader->info.stage < b->shader->info.stage ? a : b)->shader;
   nir_shader *consumer = (producer == a->shader ? b : a)->shader;
   nirlayout_link_report *report;
   TRY_OR_REFUSE(nirlayout_get_pipeline_layout(context, (const nirlayout_interface *[]){a, b}, 2, NULL));
   TRY_OR_REFUSE((nirlayout_link_interfaces((const nirlayout_interface *[]){a, b}, 2, NULL, &report), keep(report)));
   TRY_OR_REFUSE((nirlayout_match_stages(producer, consumer, NULL, &report), keep(report)));
   TRY_OR_REFUSE((nirlayout_link_pipeline((const nir_shader *[]){consumer, producer}, 2, NULL, &report), keep(report)));
   TRY_OR_REFUSE(nirlayout_assign_linked_locations(producer, consumer, NULL));
}

static void
use_module(void)
{
   const nirlayout_interface *found = read_interface(&module), *earlier = read_interface(&earlier_module);
   nirlayout_take_error();
   nir_shader *shader = found ? found->shader : new_shader_in(context);
   nirlayout_diagnostics *diagnostics;
   TRY(nirlayout_validate_xfb(shader, NULL, &diagnostics) == 0 || keep(diagnostics));
   TRY(nir_shader_clone(context, shader));
   if (found)
      describe_blocks(found);
   if (found && earlier && !has_failed)
      link_shaders(earlier, found);
}

/* The shader is restored into an empty cache, as it is in a new process. */
static void
restore_module(void)
{
   const nirlayout_interface *found = read_interface(&module);
   nirlayout_take_error();
   const nir_shader *shader = found ? found->shader : new_shader_in(context);
   struct blob *blob = new_blob(0);
   TRY((nir_serialize(blob, shader, false), !blob->out_of_memory));
   empty_the_cache();
   struct blob_reader reader;
   blob_reader_init(&reader, blob->data, blob->size);
   TRY(nir_deserialize(context, NULL, &reader));
}

/* The environment's MODULES, a list with spaces, stands in for these. allocating-calls gives every test shader. */
CASE(modules)
{
   char *list = ralloc_strdup(NULL, getenv("MODULES") ? getenv("MODULES") : "link/swapped.frag.spv link/swapped.vert.spv");
   for (char *path = strtok(list, " "); path; path = strtok(NULL, " ")) {
      puts(path);
      read_spirv(path, &module);
      fail_each_allocation(read_module);
      fail_each_allocation(use_module);
      fail_each_allocation(restore_module);
      earlier_module = module;
   }
   ralloc_free(list);
}

JOB(opengl_capture_lists)
{
   const char *const names[] = {"missing", "Trail.origin", "sparks[1].heat", "gl_NextBuffer", "debris", "debris"};
   nir_shader *shader = read_shader(context, "link/particles.geom.spv");
   const nir_xfb_info *before = shader->xfb_info;
   nirlayout_list_errors *errors;
   TRY(nirlayout_capture_varyings(shader, names + 1, 4, false, NULL, NULL) || shader->xfb_info != before);
   TRY(nirlayout_capture_varyings(shader, names + 1, 2, true, NULL, NULL));
   TRY_OR_REFUSE((nirlayout_capture_varyings(shader, names, 6, false, NULL, &errors), keep(errors) && !has_failed));
   REQUIRE(errors->count == 2);
}

JOB(direct3d_capture_lists)
{
   const nirlayout_stream_output_entry entries[] = {
      {0, "SV_Position", 0, 0, 4, 0}, {0, NULL, 0, 0, 2, 0}, {0, "WORLD", 0, 0, 4, 0}, {0, "SV_CullDistance", 1, 0, 1, 0}};
   const nirlayout_stream_output_packing packing = {.struct_size = sizeof(packing), .row_major_count = 1,
                                                    .row_major = (const char *[]){"WORLD"}};
   nir_shader *matrix = read_shader(context, "cases/so_matrix44.vert.hlsl.spv"), *cull = read_shader(context, "cases/so_cull2.vert.hlsl.spv");
   nirlayout_list_errors *errors;
   TRY(nirlayout_capture_stream_output(matrix, entries, 2, &(uint32_t){32}, 1, NULL));
   TRY(nirlayout_capture_packed_stream_output(matrix, entries, 3, NULL, 0, &packing, NULL));
   const nirlayout_stream_output_packing widths = {.struct_size = sizeof(widths), .cull_widths = {4, 1}};
   TRY(nirlayout_capture_packed_stream_output(cull, entries + 3, 1, NULL, 0, &widths, NULL));
   TRY_OR_REFUSE((nirlayout_capture_stream_output(matrix, entries, 4, NULL, 0, &errors), keep(errors) && !has_failed));
   REQUIRE(errors->count == 2);
}

JOB(a_layout_with_every_part)
{
   static const char *const paths[] = {"cases/drift.vert.spv", "cases/drift.frag.spv", "link/bindless.frag.spv",
                                       "cases/shared_location.vert.spv", "cases/alias.vert.hlsl.spv"};
   const nirlayout_interface *stages[COUNT_OF(paths)];
   for (unsigned i = 0; i < COUNT_OF(paths); i++) {
      read_spirv(paths[i], &module);
      REQUIRE((stages[i] = read_interface(&module)));
   }
   const nirlayout_layout_options options = {.struct_size = sizeof(options), .allows_conflicts = true};
   TRY(nirlayout_get_pipeline_layout(context, stages, COUNT_OF(stages), &options));
}

JOB(what_an_engine_asks)
{
   static const char *const paths[] = {"engine/ray_payload.rgen.spv", "engine/ray_payload.rchit.spv", "engine/mutable.slang.spv",
                                       "engine/trimmed.vert.spv", "engine/trimmed.frag.spv", "engine/scalar_tail.frag.spv",
                                       "engine/layouts.comp.spv", "engine/ref_step.comp.spv"};
   const nirlayout_interface *stages[COUNT_OF(paths)];
   for (unsigned i = 0; i < COUNT_OF(paths); i++) {
      read_spirv(paths[i], &module);
      REQUIRE((stages[i] = read_interface(&module)));
   }
   const nirlayout_layout_options options = {.struct_size = sizeof(options), .allows_conflicts = true, .allows_mutable = true};
   nirlayout_link_report *report;
   TRY(keep(nirlayout_create_context()));
   TRY(nirlayout_get_type_info(context, stages[3]->blocks[0]->type));
   TRY((nirlayout_link_interfaces(stages, 2, NULL, &report), keep(report)));
   TRY(nirlayout_get_pipeline_layout(context, stages, COUNT_OF(stages), &options));
   TRY(nirlayout_write_interface_structs(context, NIRLAYOUT_LANGUAGE_C, stages, NULL, COUNT_OF(stages)));
}

JOB(pipelines_that_break_rules)
{
   static const char *const pipelines[][4] = {
      {"cases/tess_topology.vert.spv", "cases/tess_topology.tesc.spv", "cases/tess_topology.tese.spv", "cases/tess_topology.geom.spv"},
      {"link/older.task.spv", "link/draw_index.mesh.spv", "cases/mesh_primitive_id.frag.spv"},
      {"cases/task_payload.task.spv", "link/draw_index.mesh.spv"},
      {"cases/task_payload.mesh.spv"},
      {"cases/swapped_semantics.vert.hlsl.spv", "cases/swapped_semantics.frag.hlsl.spv"},
   };
   for (unsigned i = 0; i < COUNT_OF(pipelines); i++) {
      const nir_shader *stages[4];
      unsigned count = 0;
      for (; count < 4 && pipelines[i][count]; count++)
         stages[count] = read_shader(context, pipelines[i][count]);
      nirlayout_link_report *report;
      TRY((nirlayout_link_pipeline(stages, count, NULL, &report), keep(report)));
   }
}

JOB(a_whole_pipeline)
{
   const nir_shader *stages[] = {read_shader(context, "link/terrain.vert.spv"), read_shader(context, "link/terrain.tesc.spv"),
                                 read_shader(context, "link/terrain.tese.spv"), read_shader(context, "link/terrain.frag.spv")};
   nirlayout_link_report *report;
   TRY((nirlayout_link_pipeline(stages, COUNT_OF(stages), NULL, &report), keep(report)));
}

/* Without a note of the pairs that matched, this would take 2^60 steps. */
CASE(comparing_allocates_nothing)
{
   const glsl_type *types[2];
   for (unsigned side = 0; side < 2; side++) {
      types[side] = glsl_float_type();
      for (unsigned depth = 0; depth < 60; depth++) {
         glsl_struct_field fields[] = {member(types[side], "a"), member(types[side], "b")};
         fields[0].precision = side;
         types[side] = glsl_struct_type(fields, 2, "S", false);
      }
   }
   has_failed = false;
   allocations_left = 0;
   REQUIRE(types[0] != types[1] && glsl_type_compare_no_precision(types[0], types[1]) && !has_failed);
   allocations_left = -1;
}
