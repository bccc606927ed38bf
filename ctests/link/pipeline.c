/* Capture lists and linking, as a driver calls them. */
#include "cases.h"
#include "read_shader.h"

static bool
is_output(const nir_xfb_output_info *output, unsigned offset, unsigned location, unsigned mask)
{
   return output->offset == offset && output->location == location && output->component_mask == mask;
}

CASE(names_fill_the_shader_s_info)
{
   nir_shader *shader = read_shader(NULL, "link/particles.geom.spv");
   add_earlier_info(shader);
   const char *names[] = {"Trail.origin", "gl_SkipComponents1", "Wake[1].drift"};
   nirlayout_list_errors *errors = (void *)shader;
   nirlayout_capture_list *list = nirlayout_capture_varyings(shader, names, 3, false, NULL, &errors);
   REQUIRE(list && !errors && earlier_info_freed && ralloc_parent(list) == shader);

   const nir_xfb_info *info = shader->xfb_info;
   REQUIRE(info->buffers_written == 1 && info->buffers[0].stride == 36 && info->output_count == 3);
   REQUIRE(is_output(&info->outputs[1], 16, VARYING_SLOT_VAR0 + 11, 0x3));
   REQUIRE(is_output(&info->outputs[2], 28, VARYING_SLOT_VAR0 + 18, 0x3));
   REQUIRE(shader->info.xfb_stride[0] == 9 && shader->info.has_transform_feedback_varyings);
   REQUIRE(list->varyings->varying_count == 2 && list->varyings->varyings[1].offset == 28);
   REQUIRE(list->entry_count == 3 && !strcmp(list->entries[2].name, "Wake[1].drift"));
   REQUIRE(list->entries[0].gl_type == 0x8ffd && list->entries[0].variable->data.is_xfb);
   REQUIRE(!list->entries[1].variable && list->entries[1].size == 1);

   /* A driver's own gather finds no qualifiers, and leaves the list's info alone. */
   nir_shader_gather_xfb_info(shader);
   REQUIRE(shader->xfb_info == info);

   const nir_variable *origin = list->entries[0].variable;
   REQUIRE(nirlayout_capture_varyings(shader, NULL, 0, false, NULL, NULL));
   REQUIRE(!shader->xfb_info && !origin->data.is_xfb && !shader->info.xfb_stride[0]);
   ralloc_free(shader);
}

CASE(an_error_leaves_the_shader_as_it_was)
{
   nir_shader *shader = read_shader(NULL, "link/particles.geom.spv");
   add_earlier_info(shader);
   nir_shader before;
   memcpy(&before, shader, sizeof(before));

   const char *names[] = {"age", "cells[3]", "cells"};
   const nirlayout_xfb_limits limits = {.max_separate_components = 4};
   nirlayout_list_errors *errors;
   REQUIRE(!nirlayout_capture_varyings(shader, names, 3, true, &limits, &errors));
   require_message("cells[3]", "1 more");
   REQUIRE(errors->count == 2 && errors->items[1].entry == 2 && !strcmp(errors->items[1].rule, "limit"));
   ralloc_free(errors);

   names[1] = NULL;
   REQUIRE(!nirlayout_capture_varyings(shader, names, 3, false, NULL, &errors) && !errors);
   require_message("name", "NULL");
   REQUIRE(!nirlayout_capture_varyings(NULL, names, 1, false, NULL, NULL));
   require_message("shader", "NULL");
   REQUIRE(!nirlayout_capture_stream_output(shader, NULL, 1, NULL, 0, NULL));
   require_message("entries", "NULL");

   REQUIRE(!memcmp(&before, shader, sizeof(before)) && !earlier_info_freed);
   nir_foreach_shader_out_variable(var, shader)
      REQUIRE(!var->data.is_xfb && !var->data.always_active_io);
   ralloc_free(shader);
}

CASE(direct3d_entries)
{
   nir_shader *shader = read_shader(NULL, "link/skin.vert.hlsl.spv");
   const nirlayout_stream_output_entry entries[] = {
      {0, "SV_Position", 0, 1, 2, 0},
      {0, NULL, 0, 0, 2, 0},
      {0, "texcoord", 4, 0, 2, 0},
   };
   const uint32_t stride = 32;
   REQUIRE(nirlayout_capture_stream_output(shader, entries, 3, &stride, 1, NULL));
   const nir_xfb_info *info = shader->xfb_info;
   REQUIRE(info->buffers[0].stride == 32 && info->output_count == 2);
   REQUIRE(is_output(&info->outputs[0], 0, VARYING_SLOT_POS, 0x6) && info->outputs[0].component_offset == 1);
   REQUIRE(is_output(&info->outputs[1], 16, VARYING_SLOT_VAR0 + 2, 0x3));
   ralloc_free(shader);
}

CASE(direct3d_packing)
{
   nir_shader *shader = read_shader(NULL, "cases/so_matrix44.vert.hlsl.spv");
   const nirlayout_stream_output_entry world = {0, "WORLD", 0, 0, 4, 0};
   nirlayout_list_errors *errors;
   REQUIRE(!nirlayout_capture_stream_output(shader, &world, 1, NULL, 0, &errors));
   require_message("WORLD0", "column_major");
   REQUIRE(!strcmp(errors->items[0].rule, "ambiguous"));
   ralloc_free(errors);

   nirlayout_stream_output_packing packing = {.struct_size = 1, .matrices = GLSL_MATRIX_LAYOUT_COLUMN_MAJOR};
   REQUIRE(!nirlayout_capture_packed_stream_output(shader, &world, 1, NULL, 0, &packing, NULL));
   require_message("struct_size", "1");
   packing.struct_size = sizeof(packing);
   REQUIRE(nirlayout_capture_packed_stream_output(shader, &world, 1, NULL, 0, &packing, NULL));
   REQUIRE(shader->xfb_info->output_count == 4);
   for (unsigned row = 0; row < 4; row++)
      REQUIRE(is_output(&shader->xfb_info->outputs[row], 4 * row, VARYING_SLOT_VAR0 + row, 0x1));
   packing.row_major = (const char *[]){"WORLD"};
   packing.row_major_count = 1;
   REQUIRE(nirlayout_capture_packed_stream_output(shader, &world, 1, NULL, 0, &packing, NULL));
   REQUIRE(is_output(&shader->xfb_info->outputs[0], 0, VARYING_SLOT_VAR0, 0xf));

   nir_shader *culling = read_shader(shader, "cases/so_cull2.vert.hlsl.spv");
   const nirlayout_stream_output_entry last = {0, "SV_CullDistance", 1, 0, 1, 0};
   packing = (nirlayout_stream_output_packing){.struct_size = sizeof(packing), .cull_widths = {4, 1}};
   REQUIRE(nirlayout_capture_packed_stream_output(culling, &last, 1, NULL, 0, &packing, NULL));
   REQUIRE(is_output(&culling->xfb_info->outputs[0], 0, VARYING_SLOT_CLIP_DIST1, 0x4));
   ralloc_free(shader);
}

CASE(a_cull_distance_is_linked_to_the_cull_distance)
{
   nir_shader *vertex = read_shader(NULL, "cases/distances.vert.spv");
   nir_shader *fragment = read_shader(vertex, "cases/distances.frag.spv");
   REQUIRE(nirlayout_assign_linked_locations(vertex, fragment, NULL));
   const nir_variable *output = nir_find_variable_with_location(vertex, nir_var_shader_out, VARYING_SLOT_CLIP_DIST1);
   const nir_variable *input = nir_find_variable_with_location(fragment, nir_var_shader_in, VARYING_SLOT_CLIP_DIST0);
   REQUIRE(strstr(output->name, "gl_CullDistance") && strstr(input->name, "gl_CullDistance"));
   REQUIRE(input->data.driver_location == output->data.driver_location);
   REQUIRE(input->data.location_frac == output->data.location_frac);
   ralloc_free(vertex);
}

CASE(a_mismatch_names_both_variables)
{
   nir_shader *vertex = read_shader(NULL, "link/swapped.vert.spv");
   nir_shader *fragment = read_shader(vertex, "link/swapped.frag.spv");
   nirlayout_link_report *report;
   REQUIRE(nirlayout_match_stages(vertex, fragment, NULL, NULL) == 2);
   REQUIRE(nirlayout_match_stages(vertex, fragment, NULL, &report) == 2);
   const nirlayout_link_diagnostic *found = report->diagnostics;
   REQUIRE(report->diagnostic_count == 3 && found[0].is_error && !found[2].is_error);
   REQUIRE(strstr(found[0].rule, "08743") && found[0].producer == vertex && found[0].consumer == fragment);
   REQUIRE(!strcmp(found[0].output->name, "uv") && !strcmp(found[0].input->name, "normal"));
   REQUIRE(report->connection_count == 4 && report->connections[3].location == UINT32_MAX);
   ralloc_free(report);

   REQUIRE(nirlayout_match_stages(fragment, vertex, NULL, &report) == 1 && !report);
   require_message("vertex", "cannot follow");
   ralloc_free(vertex);
}

CASE(a_pipeline_links_and_shares_its_locations)
{
   nir_shader *fragment = read_shader(NULL, "link/terrain.frag.spv");
   nir_shader *evaluation = read_shader(fragment, "link/terrain.tese.spv");
   const nir_shader *shaders[] = {
      fragment,
      read_shader(fragment, "link/terrain.vert.spv"),
      evaluation,
      read_shader(fragment, "link/terrain.tesc.spv"),
   };
   nirlayout_link_report *report;
   REQUIRE(nirlayout_link_pipeline(shaders, 4, &(nirlayout_link_options){0}, &report) == 0);
   REQUIRE(report->diagnostic_count == 2 && report->connections[0].producer == shaders[1]);
   ralloc_free(report);
   REQUIRE(nirlayout_link_pipeline(shaders, 3, NULL, &report) == 1 && !report);
   require_message("tess_eval", "cannot follow");

   uint32_t kept;
   REQUIRE(nirlayout_assign_linked_locations(evaluation, fragment, &kept));
   REQUIRE(fragment->num_inputs == 1 && kept == 3 && evaluation->num_outputs > kept);
   const nir_variable *recorded =
      nir_find_variable_with_location(evaluation, nir_var_shader_out, VARYING_SLOT_VAR0 + 2);
   REQUIRE(recorded->data.driver_location == 2);
   REQUIRE(!nirlayout_assign_linked_locations(evaluation, NULL, NULL));
   require_message("shader", "NULL");
   ralloc_free(fragment);
}
