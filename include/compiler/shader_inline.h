// Kinds of stages and primitives. Include shader_enums.h.
// SPDX-License-Identifier: MIT
#ifndef NIRLAYOUT_COMPILER_SHADER_INLINE_H
#define NIRLAYOUT_COMPILER_SHADER_INLINE_H

#include "shader_enums.h"

// The name that Mesa has given the enum since 25.3.
typedef gl_shader_stage mesa_shader_stage;

// Whether a stage is compute or a kernel, is mesh or task, or is either, and so has workgroups.
static inline bool mesa_shader_stage_is_compute(gl_shader_stage stage) { return stage == MESA_SHADER_KERNEL || stage == MESA_SHADER_COMPUTE; }
static inline bool mesa_shader_stage_is_mesh(gl_shader_stage stage) { return stage == MESA_SHADER_MESH || stage == MESA_SHADER_TASK; }
static inline bool mesa_shader_stage_uses_workgroup(gl_shader_stage stage) { return mesa_shader_stage_is_compute(stage) || mesa_shader_stage_is_mesh(stage); }

// Whether a stage belongs to a graphics pipeline, belongs to ray tracing, or is called by a ray.
static inline bool mesa_shader_stage_is_graphics(gl_shader_stage stage) { return (unsigned)stage <= MESA_SHADER_FRAGMENT || mesa_shader_stage_is_mesh(stage); }
static inline bool mesa_shader_stage_is_rt(gl_shader_stage stage) { return stage >= MESA_SHADER_RAYGEN && stage <= MESA_SHADER_CALLABLE; }
static inline bool mesa_shader_stage_is_callable(gl_shader_stage stage) { return mesa_shader_stage_is_rt(stage) && stage != MESA_SHADER_RAYGEN; }

// Whether a stage can write a primitive's shading rate.
static inline bool
mesa_shader_stage_can_set_fragment_shading_rate(gl_shader_stage stage)
{
   return stage == MESA_SHADER_MESH || stage == MESA_SHADER_GEOMETRY || stage == MESA_SHADER_VERTEX;
}

// The names that those had until Mesa 25.2.
#define gl_shader_stage_is_compute mesa_shader_stage_is_compute
#define gl_shader_stage_is_mesh mesa_shader_stage_is_mesh
#define gl_shader_stage_uses_workgroup mesa_shader_stage_uses_workgroup
#define gl_shader_stage_is_rt mesa_shader_stage_is_rt
#define gl_shader_stage_is_callable mesa_shader_stage_is_callable
#define gl_shader_stage_can_set_fragment_shading_rate mesa_shader_stage_can_set_fragment_shading_rate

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
