#version 460
#extension GL_ARB_fragment_shader_interlock : require
#extension GL_ARB_post_depth_coverage : require
#extension GL_EXT_demote_to_helper_invocation : require
#extension GL_EXT_maximal_reconvergence : require
#extension GL_NV_mesh_shader : require
#extension GL_EXT_shader_quad_control : require
#extension GL_KHR_shader_subgroup_arithmetic : require
layout(early_fragment_tests, post_depth_coverage, pixel_interlock_ordered) in;
layout(full_quads) in;
layout(quad_derivatives) in;
layout(location = 0) sample in vec2 uv;
layout(location = 1) in vec4 tints[3];
layout(location = 4) perprimitiveNV flat in int pick;
layout(location = 0, index = 0) out vec4 paint;
layout(location = 0, index = 1) out vec4 blend;
layout(binding = 0) uniform sampler2D maps[2];
layout(binding = 1, input_attachment_index = 0) uniform subpassInput under;
layout(binding = 2) uniform Cutoff { float cutoff; };
layout(binding = 3) buffer Tally { uint tally; };
layout(binding = 4) uniform sampler2D idle;
void main() [[maximally_reconverges]] {
    if (uv.x < cutoff) demote;
    beginInvocationInterlockARB();
    tally += textureQueryLevels(maps[1]);
    endInvocationInterlockARB();
    paint = textureGather(maps[0], uv) * tints[pick] + subpassLoad(under);
    blend = subgroupAdd(paint);
}
