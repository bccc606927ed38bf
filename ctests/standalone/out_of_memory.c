/* Fails each allocation of a job in turn. The linker's --wrap sends the library's allocations here. */
#include "cases.h"
#include "nirlayout.h"

static long allocations_left = -1;
static bool has_failed;

#define WRAP(name, parameters, ...)                  \
   void *__real_##name parameters;                   \
   void *__wrap_##name parameters                    \
   {                                                 \
      has_failed |= allocations_left == 0;           \
      if (allocations_left >= 0 && !allocations_left--) \
         return NULL;                                \
      return __real_##name(__VA_ARGS__);             \
   }

WRAP(malloc, (size_t size), size)
WRAP(calloc, (size_t count, size_t size), count, size)
WRAP(realloc, (void *block, size_t size), block, size)

/* A job says whether it got its result. Without one, there must be a message that says why. */
static void
fail_each_allocation(bool (*job)(void))
{
   long failures = 0;
   do {
      glsl_type_singleton_decref();
      glsl_type_singleton_init_or_ref();
      has_failed = false;
      allocations_left = failures++;
      const bool succeeded = job();
      allocations_left = -1;
      const char *message = nirlayout_take_error();
      REQUIRE(succeeded ? !message : has_failed && message && strstr(message, "out of memory"));
   } while (has_failed);
   REQUIRE(failures > 2);
}

static bool
make_types(void)
{
   glsl_struct_field fields[40];
   const glsl_type *type = glsl_float_type();
   for (unsigned depth = 0; depth < 40 && !glsl_type_is_error(type); depth++) {
      for (unsigned i = 0; i < COUNT_OF(fields); i++)
         fields[i] = member(i ? &glsl_type_builtin_mat3 : type, "a");
      type = glsl_struct_type(fields, COUNT_OF(fields), "S", false);
   }
   if (glsl_type_is_error(type) || glsl_type_is_error(type = glsl_get_explicit_std140_type(type, true)))
      return false;
   if (glsl_type_is_error(type = glsl_type_replace_vec3_with_vec4(type)))
      return false;

   struct blob blob;
   struct blob_reader reader;
   blob_init(&blob);
   encode_type_to_blob(&blob, type);
   blob_reader_init(&reader, blob.data, blob.size);
   const bool succeeded = !blob.out_of_memory && decode_type_from_blob(&reader) == type;
   blob_finish(&blob);
   return succeeded;
}

CASE(types)
{
   fail_each_allocation(make_types);
}

static bool
gather_by_hand(void)
{
   nir_shader *shader = new_shader();
   const glsl_type *type = shader ? glsl_array_type(glsl_float_type(), 100, 0) : &glsl_type_builtin_error;
   bool succeeded = !glsl_type_is_error(type);
   for (unsigned i = 0; i < 2 && succeeded; i++) {
      nir_variable *var = nir_variable_create(shader, nir_var_shader_out, type, "many");
      if ((succeeded = var))
         var->data.explicit_xfb_buffer = var->data.explicit_offset = true;
   }
   nir_xfb_varyings_info *varyings = NULL;
   nir_xfb_info *info = succeeded ? nir_gather_xfb_info_with_varyings(shader, NULL, &varyings) : NULL;
   REQUIRE(!info == !varyings);
   succeeded = info;
   ralloc_free(info);
   ralloc_free(varyings);
   ralloc_free(shader);
   return succeeded;
}

CASE(gathers)
{
   fail_each_allocation(gather_by_hand);
}

static struct spirv module;
static unsigned violations;

static bool
read_and_validate(void)
{
   nir_shader *shader = nirlayout_shader_from_spirv(NULL, module.words, module.size / 4, NULL);
   nirlayout_diagnostics *found = NULL;
   const bool succeeded = shader && nirlayout_validate_xfb(shader, NULL, &found) == violations && !found == !violations;
   ralloc_free(found);
   ralloc_free(shader);
   return succeeded;
}

static bool
reflect_and_rework(void)
{
   const nirlayout_specialization_info values = {1, &(nirlayout_specialization_entry){1, 0, 4}, 4, &(int){5}};
   const nirlayout_spirv_options options = {.struct_size = sizeof(options), .specialization = &values};
   nirlayout_entry_points *entries = nirlayout_spirv_entry_points(NULL, module.words, module.size / 4);
   nirlayout_interface *found = entries ? nirlayout_interface_from_spirv(entries, module.words, module.size / 4, &options) : NULL;
   const bool succeeded = found && nir_shader_clone(entries, found->shader);
   ralloc_free(entries);
   return succeeded;
}

CASE(interfaces)
{
   const char *const names[] = {"reflect/bda.comp.spv", "reflect/core_id.comp.spv", "reflect/partial.vert.spv",
                                "reflect/semantics.frag.hlsl.spv", "reflect/spec_size.comp.spv"};
   for (unsigned i = 0; i < COUNT_OF(names); i++) {
      read_spirv(names[i], &module);
      fail_each_allocation(reflect_and_rework);
   }
}

CASE(modules)
{
   const char *const names[] = {"bad_xfb_block_array_overlap.vert.spv", "stage_streams.geom.spv", "stage_buffers.comp.spv"};
   for (unsigned i = 0; i < COUNT_OF(names); i++) {
      read_spirv(names[i], &module);
      violations = i == 0;
      fail_each_allocation(read_and_validate);
   }
}

static struct spirv next_module;

static bool
capture_and_link(void)
{
   static const char *const names[] = {"SV_Position", "Trail.origin", "sparks[1].heat", "gl_NextBuffer", "debris"};
   static const nirlayout_stream_output_entry entry = {0, "SV_Position", 0, 0, 4, 0};
   nir_shader *producer = nirlayout_shader_from_spirv(NULL, module.words, module.size / 4, NULL);
   nir_shader *consumer =
      producer ? nirlayout_shader_from_spirv(producer, next_module.words, next_module.size / 4, NULL) : NULL;
   nirlayout_link_report *report = NULL;
   nirlayout_list_errors *errors = NULL;
   bool succeeded = consumer && nirlayout_capture_stream_output(producer, &entry, 1, NULL, 0, NULL);
   if (succeeded) {
      const nir_xfb_info *before = producer->xfb_info;
      succeeded = nirlayout_capture_varyings(producer, names + 1, 4, false, NULL, NULL);
      REQUIRE(succeeded || (producer->xfb_info == before && producer->info.xfb_stride[0] == 4));
   }
   succeeded = succeeded && !nirlayout_capture_varyings(producer, names, 2, false, NULL, &errors) && errors &&
               nirlayout_take_error() &&
               nirlayout_match_stages(producer, consumer, NULL, &report) && report &&
               nirlayout_assign_linked_locations(producer, consumer, NULL);
   ralloc_free(errors);
   ralloc_free(report);
   ralloc_free(producer);
   return succeeded;
}

CASE(lists_and_linking)
{
   read_spirv("link/particles.geom.spv", &module);
   read_spirv("link/swapped.frag.spv", &next_module);
   fail_each_allocation(capture_and_link);
}

static bool
describe_blocks(void)
{
   const size_t count = module.size / 4;
   nirlayout_interface *read = nirlayout_interface_from_spirv(NULL, module.words, count, NULL);
   nirlayout_block_layout *layout =
      read ? nirlayout_get_block_layout(read, read->blocks[0]->type, NIRLAYOUT_BLOCK_UNIFORM, NIRLAYOUT_RULE_HLSL) : NULL;
   const bool succeeded = layout && nirlayout_write_host_structs(read, NIRLAYOUT_LANGUAGE_C, &layout, NULL, 1) &&
                          nirlayout_diff_spirv(read, module.words, count, next_module.words, next_module.size / 4, NULL);
   ralloc_free(read);
   return succeeded;
}

CASE(blocks_and_differences)
{
   read_spirv("blocks/tail_padding.frag.spv", &module);
   read_spirv("blocks/trailing.frag.spv", &next_module);
   fail_each_allocation(describe_blocks);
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
