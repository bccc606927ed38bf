/* Options from programs that were built against older and newer headers than the library's. */
#include <stddef.h>

#include "cases.h"
#include "read_shader.h"

/* The first `size` bytes of the options, or all of them and then zeros. They get a block of exactly
 * that size, so that valgrind and the address sanitizer see a read past it. */
#define RESIZED(options, size) resized(&(options), sizeof(options), size)

static void *
resized(const void *options, size_t own_size, size_t size)
{
   static void *copy;
   free(copy);
   if (!options)
      return copy = NULL;
   copy = calloc(1, size);
   REQUIRE(copy);
   memcpy(copy, options, size < own_size ? size : own_size);
   memcpy(copy, &size, sizeof(size));
   return copy;
}

__attribute__((destructor)) static void
free_last_copy(void)
{
   resized(NULL, 0, 0);
}

/* This shader's stride is 48, and it has a stream 2. */
static unsigned
violations(const nirlayout_xfb_limits *limits)
{
   nir_shader *shader = read_shader(NULL, "stage_streams.geom.spv");
   unsigned count = nirlayout_validate_xfb(shader, limits, NULL);
   ralloc_free(shader);
   return count;
}

CASE(a_shorter_struct_keeps_its_fields_and_gets_defaults)
{
   const nirlayout_xfb_limits streams = {.max_streams = 1}, stride = {.max_buffer_data_stride = 44};
   const size_t without_stride = offsetof(nirlayout_xfb_limits, max_buffer_data_stride);
   REQUIRE(violations(RESIZED(stride, sizeof(stride))) > 0);
   REQUIRE(violations(RESIZED(stride, without_stride)) == 0);
   REQUIRE(violations(RESIZED(streams, without_stride)) > 0);
   REQUIRE(violations(RESIZED(streams, sizeof(size_t))) == 0);
}

CASE(every_kind_of_options_may_be_shorter)
{
   static struct spirv module;
   read_spirv("stage_streams.geom.spv", &module);
   const nirlayout_spirv_options spirv = {.entry_point = "main", .stage_bit = 1 << MESA_SHADER_COMPUTE};
   nirlayout_interface *found = nirlayout_interface_from_spirv(
      NULL, module.words, module.size / 4, RESIZED(spirv, offsetof(nirlayout_spirv_options, stage_bit)));
   REQUIRE(found);

   const nirlayout_layout_options layout = {0};
   const nirlayout_interface *stages[] = {found};
   REQUIRE(nirlayout_get_pipeline_layout(found, stages, 1, RESIZED(layout, sizeof(size_t))));

   const nirlayout_stream_output_packing packing = {.matrices = 99};
   void *before_matrices = RESIZED(packing, offsetof(nirlayout_stream_output_packing, matrices));
   REQUIRE(nirlayout_capture_packed_stream_output(found->shader, NULL, 0, NULL, 0, before_matrices, NULL));

   const nirlayout_link_options link = {0};
   nir_shader *fragment = nir_shader_create(found, MESA_SHADER_FRAGMENT, NULL, NULL);
   REQUIRE(nirlayout_match_stages(found->shader, fragment, RESIZED(link, sizeof(size_t)), NULL) == 0);
   ralloc_free(found);
}

CASE(a_size_of_zero_is_the_first_struct)
{
   REQUIRE(violations(&(nirlayout_xfb_limits){.max_buffer_data_stride = 44}) > 0);
   REQUIRE(violations(&(nirlayout_xfb_limits){.max_buffer_data_stride = 48}) == 0);
}

CASE(a_longer_struct_is_refused_only_if_it_sets_an_unknown_field)
{
   const nirlayout_xfb_limits limits = {.max_buffer_data_stride = 48};
   uint8_t *longer = RESIZED(limits, sizeof(limits) + 8);
   REQUIRE(violations((void *)longer) == 0);
   longer[sizeof(limits) + 7] = 1;
   REQUIRE(violations((void *)longer) == 1);
   require_message("struct_size", "too old");
}

CASE(a_size_that_no_struct_can_have_is_refused)
{
   const nirlayout_xfb_limits limits = {0};
   REQUIRE(violations(RESIZED(limits, sizeof(limits) - 1)) == 1);
   require_message("struct_size", "not a valid");
   REQUIRE(violations(&(nirlayout_xfb_limits){.struct_size = SIZE_MAX}) == 1);
   require_message("struct_size", "not a valid");
}

CASE(the_library_has_the_version_of_its_headers)
{
   char expected[40];
   snprintf(expected, sizeof(expected), "%d.%d.%d", NIRLAYOUT_VERSION_MAJOR, NIRLAYOUT_VERSION_MINOR,
            NIRLAYOUT_VERSION_PATCH);
   REQUIRE(strcmp(nirlayout_version(), expected) == 0);
}
