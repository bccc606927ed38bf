// Kinds of stages and primitives. Include shader_enums.h.
// SPDX-License-Identifier: MIT
#ifndef NIRLAYOUT_COMPILER_SHADER_INLINE_H
#define NIRLAYOUT_COMPILER_SHADER_INLINE_H

#include "shader_enums.h"

// The name that Mesa has given the enum since 25.3.
typedef gl_shader_stage mesa_shader_stage;

// Defines a question about a stage, under both of Mesa's names for the enum.
#define NIRLAYOUT_STAGE_TEST(name, answer)                                                        \
   static inline bool gl_shader_stage_##name(gl_shader_stage stage) { return answer; }           \
   static inline bool mesa_shader_stage_##name(gl_shader_stage stage) { return answer; }

NIRLAYOUT_STAGE_TEST(is_compute, stage == MESA_SHADER_KERNEL || stage == MESA_SHADER_COMPUTE)
NIRLAYOUT_STAGE_TEST(is_mesh, stage == MESA_SHADER_MESH || stage == MESA_SHADER_TASK)
NIRLAYOUT_STAGE_TEST(uses_workgroup, gl_shader_stage_is_compute(stage) || gl_shader_stage_is_mesh(stage))
NIRLAYOUT_STAGE_TEST(is_rt, stage >= MESA_SHADER_RAYGEN && stage <= MESA_SHADER_CALLABLE)
NIRLAYOUT_STAGE_TEST(is_callable, gl_shader_stage_is_rt(stage) && stage != MESA_SHADER_RAYGEN)
NIRLAYOUT_STAGE_TEST(can_set_fragment_shading_rate,
                     stage == MESA_SHADER_MESH || stage == MESA_SHADER_GEOMETRY || stage == MESA_SHADER_VERTEX)

#undef NIRLAYOUT_STAGE_TEST

#define mesa_shader_stage_name gl_shader_stage_name

// The list of separate primitives that a strip, loop or fan can be cut into.
static inline enum mesa_prim
u_decomposed_prim(enum mesa_prim primitive)
{
   // Each follows its list in the enum.
   const unsigned joined = 1u << MESA_PRIM_LINE_LOOP | 1u << MESA_PRIM_LINE_STRIP | 1u << MESA_PRIM_TRIANGLE_STRIP |
                           1u << MESA_PRIM_TRIANGLE_FAN | 1u << MESA_PRIM_QUAD_STRIP |
                           1u << MESA_PRIM_LINE_STRIP_ADJACENCY | 1u << MESA_PRIM_TRIANGLE_STRIP_ADJACENCY;
   unsigned list = primitive;
   while (list < MESA_PRIM_COUNT && joined >> list & 1)
      list--;
   return (enum mesa_prim)list;
}

// What the rasteriser draws for a primitive: points, lines or triangles.
static inline enum mesa_prim
u_reduced_prim(enum mesa_prim primitive)
{
   enum mesa_prim list = u_decomposed_prim(primitive);
   return list <= MESA_PRIM_LINES ? list : list == MESA_PRIM_LINES_ADJACENCY ? MESA_PRIM_LINES : MESA_PRIM_TRIANGLES;
}

// Whether a primitive comes with its neighbours' vertices.
static inline bool
mesa_prim_has_adjacency(enum mesa_prim primitive)
{
   return primitive >= MESA_PRIM_LINES_ADJACENCY && primitive <= MESA_PRIM_TRIANGLE_STRIP_ADJACENCY;
}

// The vertices in one primitive, with its neighbours'. A polygon or a patch counts as a triangle.
static inline unsigned
mesa_vertices_per_prim(enum mesa_prim primitive)
{
   enum mesa_prim drawn = u_reduced_prim(primitive);
   unsigned own = u_decomposed_prim(primitive) == MESA_PRIM_QUADS ? 4 : drawn == MESA_PRIM_TRIANGLES ? 3 : drawn + 1;
   return mesa_prim_has_adjacency(primitive) ? 2 * own : own;
}

#endif
