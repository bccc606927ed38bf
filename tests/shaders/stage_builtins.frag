#version 460
// SPIR-V 1.6. Fragment built-ins, interpolation, dual-source blending and input attachments.
#extension GL_ARB_shader_stencil_export : require
#extension GL_EXT_fragment_shader_barycentric : require
#extension GL_EXT_fragment_shading_rate : require
#extension GL_EXT_mesh_shader : require
#extension GL_EXT_multiview : require
in float gl_ClipDistance[2];
in float gl_CullDistance[3];
layout(location = 0) sample in vec2 uv;
layout(location = 1) flat in uvec3 ids;
layout(location = 2) noperspective centroid in mediump float fog;
layout(location = 3) pervertexEXT in vec3 corner[];
layout(location = 4) perprimitiveEXT in vec4 facet;
layout(location = 5) in Surface { flat int material; sample vec3 normal; } surface;
layout(input_attachment_index = 2, set = 1, binding = 0) uniform subpassInput albedo;
layout(input_attachment_index = 0, set = 1, binding = 1) uniform usubpassInputMS coverage;
layout(location = 0, index = 0) out vec4 colour;
layout(location = 0, index = 1) out vec4 blend;
layout(depth_greater) out float gl_FragDepth;
void main() {
    colour = gl_FragCoord + facet + subpassLoad(albedo) + subpassLoad(coverage, gl_SampleID);
    blend = vec4(gl_PointCoord + gl_SamplePosition + uv, gl_ClipDistance[1], gl_CullDistance[2]);
    blend.xyz += corner[1] + gl_BaryCoordEXT + gl_BaryCoordNoPerspEXT + surface.normal + ids;
    gl_FragDepth = gl_FrontFacing || gl_HelperInvocation ? fog : 0;
    gl_SampleMask[0] = gl_SampleMaskIn[0] + gl_PrimitiveID + gl_Layer + gl_ViewportIndex + gl_ViewIndex;
    gl_FragStencilRefARB = gl_ShadingRateEXT;
}
