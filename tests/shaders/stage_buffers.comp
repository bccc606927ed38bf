#version 460
// SPIR-V 1.6. Uniform, storage and push-constant blocks, and the compute built-ins. Also run through spirv-opt -O.
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_KHR_shader_subgroup_ballot : require
layout(local_size_x = 8) in;
struct Light { vec3 position; bool lit; mat3x2 cone[2]; };
layout(buffer_reference) buffer Node;
layout(buffer_reference) buffer Node { Node next; uint value; };
layout(set = 1, binding = 2) uniform Scene {
    layout(row_major) mat4x3 view;
    Light lights[2];
    layout(offset = 512) bvec2 flags;
} scene[3];
layout(binding = 0) restrict readonly buffer Source { f16vec3 tint; uint8_t kind; Light lights[]; } source;
layout(binding = 1, row_major) buffer Target {
    coherent uint count;
    writeonly dmat2x3 frames[2][2];
    volatile i64vec2 totals[];
};
layout(push_constant) uniform Push { layout(offset = 16) vec2 scale; Node list; } push;
shared uint tile[8];
void main() {
    uvec3 id = gl_GlobalInvocationID + gl_LocalInvocationID + gl_WorkGroupID + gl_NumWorkGroups;
    tile[gl_LocalInvocationIndex] = gl_SubgroupSize + gl_SubgroupInvocationID + gl_SubgroupID + gl_NumSubgroups;
    count = id.x + tile[0] + push.list.next.value + uint(source.kind) + uint(scene[1].lights[1].lit);
    totals[0].x = (gl_SubgroupEqMask + gl_SubgroupGeMask + gl_SubgroupGtMask + gl_SubgroupLeMask + gl_SubgroupLtMask).x;
}
