/* Stages, primitives and slots: their values, their names and their kinds. */
#include "parity.h"

#define ASK_NAME(call) say("%s = %s\n", #call, call)

static void
stages(void)
{
   for (gl_shader_stage stage = MESA_SHADER_NONE; stage <= MESA_SHADER_KERNEL; stage++) {
      ASK_NAME(gl_shader_stage_name(stage));
      if (stage != MESA_SHADER_NONE)
         say("%s, %s\n", _mesa_shader_stage_to_string(stage), _mesa_shader_stage_to_abbrev(stage));
      say("%d %d %d %d %d %d\n", gl_shader_stage_is_compute(stage), gl_shader_stage_is_mesh(stage),
          gl_shader_stage_uses_workgroup(stage), gl_shader_stage_is_callable(stage), gl_shader_stage_is_rt(stage),
          gl_shader_stage_can_set_fragment_shading_rate(stage));
      for (unsigned slot = 0; slot <= NUM_TOTAL_VARYING_SLOTS; slot++) {
         say("%s: %d %d %d\n", gl_varying_slot_name_for_stage(slot, stage), nir_slot_is_varying(slot, stage),
             nir_slot_is_sysval_output(slot, stage), nir_slot_is_sysval_output_and_varying(slot, stage));
      }
   }
}

static void
primitives(void)
{
   const enum mesa_prim all[] = {
      MESA_PRIM_POINTS, MESA_PRIM_LINES, MESA_PRIM_LINE_LOOP, MESA_PRIM_LINE_STRIP, MESA_PRIM_TRIANGLES,
      MESA_PRIM_TRIANGLE_STRIP, MESA_PRIM_TRIANGLE_FAN, MESA_PRIM_QUADS, MESA_PRIM_QUAD_STRIP, MESA_PRIM_POLYGON,
      MESA_PRIM_LINES_ADJACENCY, MESA_PRIM_LINE_STRIP_ADJACENCY, MESA_PRIM_TRIANGLES_ADJACENCY,
      MESA_PRIM_TRIANGLE_STRIP_ADJACENCY, MESA_PRIM_PATCHES, MESA_PRIM_MAX, MESA_PRIM_COUNT, MESA_PRIM_UNKNOWN,
   };
   ASK(sizeof(enum mesa_prim));
   for (unsigned i = 0; i < ARRAY_SIZE(all); i++) {
      say("%d: %d %d %d %u\n", all[i], u_decomposed_prim(all[i]), u_reduced_prim(all[i]),
          mesa_prim_has_adjacency(all[i]), mesa_vertices_per_prim(all[i]));
   }
   say("%d %d %d %d\n", TESS_PRIMITIVE_UNSPECIFIED, TESS_PRIMITIVE_TRIANGLES, TESS_PRIMITIVE_QUADS,
       TESS_PRIMITIVE_ISOLINES);
   say("%d %d %d %d\n", TESS_SPACING_UNSPECIFIED, TESS_SPACING_EQUAL, TESS_SPACING_FRACTIONAL_ODD,
       TESS_SPACING_FRACTIONAL_EVEN);
   ASK(MAX_XFB_BUFFERS);
}

void
names(void)
{
   stages();
   primitives();
   for (unsigned value = 0; value <= SYSTEM_VALUE_MAX; value++) {
      say("%u: %s %s %s %s %s\n", value, gl_system_value_name(value), gl_vert_attrib_name(value),
          gl_frag_result_name(value), glsl_interp_mode_name(value), mesa_scope_name(value));
   }
}
