/* nir_serialize.h, from C. tests/shader_cache.rs has the format, and round_trip.c whole modules. */
#include "cases.h"
#include "nir_serialize.h"
#include "read_shader.h"

static const nir_shader_compiler_options other_options;

static nir_shader *
through_cache(void *mem_ctx, const nir_shader *shader, bool strip)
{
   struct blob blob;
   struct blob_reader reader;
   blob_init(&blob);
   blob_write_uint8(&blob, 1);
   nir_serialize(&blob, shader, strip);
   blob_write_uint32(&blob, 2);
   blob_reader_init(&reader, blob.data, blob.size);
   REQUIRE(blob_read_uint8(&reader) == 1);
   nir_shader *restored = nir_deserialize(mem_ctx, &other_options, &reader);
   REQUIRE(restored && blob_read_uint32(&reader) == 2 && reader.current == reader.end);
   REQUIRE(restored->options == &other_options && ralloc_parent(restored) == mem_ctx);
   blob_finish(&blob);
   return restored;
}

CASE(a_shader_from_spirv_has_the_captures_of_the_vulkan_runtime)
{
   nir_shader *shader = read_shader(NULL, "cases/cached.vert.spv");
   const nir_xfb_info *xfb = shader->xfb_info;
   REQUIRE(xfb && xfb->output_count == 2 && xfb->buffers[0].stride == 32 && xfb->buffers[0].varying_count == 0);
   REQUIRE(xfb->outputs[1].location == VARYING_SLOT_VAR1 && xfb->outputs[1].offset == 16);
   ralloc_free(shader);
}

/* The sample was stored on x86-64. */
CASE(the_stored_sample_means_the_same_on_every_machine)
{
   static struct spirv sample;
   read_spirv("cases/cached.vert.nir", &sample);
   struct blob_reader reader;
   blob_reader_init(&reader, sample.words, sample.size);
   nir_shader *shader = nir_deserialize(NULL, NULL, &reader);
   REQUIRE(shader && shader->info.stage == MESA_SHADER_VERTEX && shader->xfb_info->outputs[1].offset == 16);
   const nir_variable *uniforms = nir_find_variable_with_location(shader, nir_var_mem_ubo, -1);
   REQUIRE(glsl_get_struct_field_offset(uniforms->type, 1) == 64);

   /* The sample has no slots for each variable, so those are worked out from its info. */
   const uint64_t written = shader->info.outputs_written;
   nir_shader *again = through_cache(shader, shader, false);
   nir_shader_gather_info(again, NULL);
   REQUIRE(written && again->info.outputs_written == written);
   ralloc_free(shader);
}

CASE(a_restored_pipeline_links_as_before)
{
   for (unsigned strip = 0; strip < 2; strip++) {
      void *context = ralloc_context(NULL);
      nir_shader *vertex = through_cache(context, read_shader(context, "cases/cached.vert.spv"), strip);
      nir_shader *fragment = through_cache(context, read_shader(context, "cases/cached.frag.spv"), strip);
      unsigned kept;
      REQUIRE(nirlayout_assign_linked_locations(vertex, fragment, &kept) && kept == 6);
      ralloc_free(context);
   }
}

static nir_shader *
shader_with_every_field(void)
{
   nir_shader *shader = new_shader();
   shader->info.name = ralloc_strdup(shader, "name");
   shader->info.label = ralloc_strdup(shader, "label");
   shader->info.next_stage = MESA_SHADER_VERTEX;
   shader->info.shared_size = 7;
   shader->num_inputs = 1;
   shader->num_uniforms = 2;
   shader->num_outputs = 3;
   shader->scratch_size = 4;
   shader->global_mem_size = 5;
   shader->constant_data_size = 6;
   nir_variable *var = add_capture(shader, glsl_dvec_type(3), "normal");
   var->index = 9;
   var->data.node_name = ralloc_strdup(shader, "node");
   var->data.max_array_access = -1;
   ralloc_free(nir_gather_xfb_info_with_varyings(shader, shader, &(nir_xfb_varyings_info *){NULL}));
   return shader;
}

static void
require_every_field(nir_shader *shader)
{
   REQUIRE(strcmp(shader->info.name, "name") == 0 && strcmp(shader->info.label, "label") == 0);
   REQUIRE(shader->info.stage == MESA_SHADER_GEOMETRY && shader->info.shared_size == 7);
   REQUIRE(shader->info.next_stage == MESA_SHADER_VERTEX && shader->info.prev_stage == MESA_SHADER_NONE);
   REQUIRE(shader->num_inputs == 1 && shader->num_uniforms == 2 && shader->num_outputs == 3);
   REQUIRE(shader->scratch_size == 4 && shader->global_mem_size == 5 && shader->constant_data_size == 6);
   REQUIRE(shader->xfb_info->output_count == 2 && shader->xfb_info->outputs[1].offset == 16);
   REQUIRE(shader->xfb_info->buffers[0].varying_count == 1);
   const nir_variable *var = nir_find_variable_with_location(shader, nir_var_shader_out, VARYING_SLOT_VAR0);
   REQUIRE(strcmp(var->name, "normal") == 0 && strcmp(var->data.node_name, "node") == 0);
   REQUIRE(var->index == 9 && var->data.max_array_access == -1 && var->type == glsl_dvec_type(3));
}

CASE(what_a_driver_has_set_comes_back_and_is_cloned)
{
   nir_shader *shader = shader_with_every_field();
   nir_shader *restored = through_cache(NULL, shader, false), *clone = nir_shader_clone(NULL, shader);
   ralloc_free(shader);
   require_every_field(restored);
   require_every_field(clone);
   ralloc_free(restored);
   ralloc_free(clone);
}

CASE(stripping_leaves_the_names_out)
{
   nir_shader *shader = shader_with_every_field();
   nir_shader *stripped = through_cache(shader, shader, true);
   REQUIRE(!stripped->info.name && !stripped->info.label && exec_list_length(&stripped->variables) == 1);
   nir_foreach_variable_in_shader(var, stripped)
      REQUIRE(!var->name && var->data.location == VARYING_SLOT_VAR0);
   ralloc_free(shader);
}

CASE(every_flag_of_a_member_comes_back)
{
   const glsl_struct_field fields[] = {
      {.type = glsl_float_type(), .name = "a", .interpolation = 5, .matrix_layout = 2, .precision = 1, .memory_coherent = 1},
      {.type = &glsl_type_builtin_error, .name = "b", .centroid = 1, .patch = 1, .explicit_xfb_buffer = 1, .xfb_stride = -2},
   };
   nir_shader *shader = new_shader();
   const glsl_type *block = glsl_interface_type(fields, 2, GLSL_INTERFACE_PACKING_STD430, true, "Block");
   nir_variable_create(shader, nir_var_mem_ssbo, block, NULL)->interface_type = block;
   const nir_variable *var = nir_find_variable_with_location(through_cache(shader, shader, false), nir_var_mem_ssbo, 0);
   REQUIRE(glsl_type_is_interface(block) && var->type == block && var->interface_type == block);

   /* Field 9 of the first member: 5 | 2 << 5 | 1 << 8 | 1 << 12, whichever end bitfields start at. */
   const uint8_t flags[] = {9 << 3, 0xc5, 0x22};
   struct blob blob;
   blob_init(&blob);
   nir_serialize(&blob, shader, false);
   size_t at = 0;
   while (memcmp(blob.data + at, flags, sizeof(flags)) != 0)
      REQUIRE(++at + sizeof(flags) <= blob.size);
   blob_finish(&blob);
   ralloc_free(shader);
}

static void
require_refusal(const uint8_t *bytes, size_t size, const char *cause)
{
   struct blob_reader reader;
   blob_reader_init(&reader, bytes, size);
   REQUIRE(!nir_deserialize(NULL, NULL, &reader) && reader.overrun);
   const char *message = nirlayout_take_error();
   REQUIRE(message && strstr(message, cause));
}

CASE(bad_blobs_are_refused)
{
   nir_shader *shader = shader_with_every_field();
   struct blob blob;
   blob_init(&blob);
   nir_serialize(&blob, shader, false);
   for (size_t i = 0; i < blob.size; i++) {
      require_refusal(blob.data, i, "cut short");
      blob.data[i] ^= 4;
      require_refusal(blob.data, blob.size, i < 4 ? "version" : i >= 8 && i < 16 ? "the blob is" : "damaged");
      blob.data[i] ^= 4;
   }
   REQUIRE(!nir_deserialize(NULL, NULL, NULL));
   require_message("reader", "NULL");
   blob_finish(&blob);
   ralloc_free(shader);
}

CASE(a_shader_that_cannot_be_stored_marks_the_blob)
{
   nir_shader *shader = shader_with_every_field();
   struct blob counting, small, invalid;
   uint8_t room[32];
   blob_init_fixed(&counting, NULL, SIZE_MAX);
   nir_serialize(&counting, shader, false);
   REQUIRE(!counting.out_of_memory && counting.size > sizeof(room));

   blob_init_fixed(&small, room, sizeof(room));
   nir_serialize(&small, shader, false);
   REQUIRE(small.out_of_memory && small.size == 0);
   require_message("out of memory", "");

   shader->info.fs.depth_layout = 77;
   blob_init(&invalid);
   nir_serialize(&invalid, shader, false);
   REQUIRE(invalid.out_of_memory && invalid.size == 0);
   require_message("depth_layout", "");
   ralloc_free(shader);
}
