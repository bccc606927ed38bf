#version 450
// SPIR-V 1.0. Samplers, textures and images, with formats and memory qualifiers.
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
#extension GL_EXT_shader_image_int64 : require
layout(binding = 0) uniform sampler2D colour_map;
layout(binding = 1) uniform samplerCubeArrayShadow shadow_maps[2];
layout(binding = 2) uniform isampler2DMSArray ids;
layout(binding = 3) uniform usamplerBuffer indices;
layout(set = 2, binding = 0) uniform texture3D volumes[];
layout(set = 2, binding = 1) uniform mediump itexture1DArray ramps;
layout(set = 2, binding = 2) uniform sampler nearest;
layout(set = 2, binding = 3) uniform samplerShadow compare;
layout(set = 2, binding = 4) uniform texture2D depth;
layout(set = 3, binding = 0, rgba16f) uniform restrict readonly image2D history;
layout(set = 3, binding = 1) uniform writeonly imageCube probes[3];
layout(set = 3, binding = 2, r32ui) uniform coherent volatile uimageBuffer counters;
layout(set = 3, binding = 3, rg8i) uniform iimage2DMS stencil;
layout(set = 3, binding = 4, r64ui) uniform u64image3D keys;
layout(set = 3, binding = 5, r11f_g11f_b10f) uniform image1DArray glow;
layout(location = 1) out vec4 colour;
void main() {
    colour = texture(colour_map, vec2(0)) + texture(shadow_maps[1], vec4(0), 0.5);
    colour += texelFetch(ids, ivec3(0), 0) + texelFetch(indices, 0);
    colour += texture(sampler3D(volumes[nonuniformEXT(int(colour.x))], nearest), vec3(0));
    colour += texture(isampler1DArray(ramps, nearest), vec2(0)) + texture(sampler2DShadow(depth, compare), vec3(0));
    colour += imageLoad(history, ivec2(0)) + imageLoad(stencil, ivec2(0), 0) + imageLoad(glow, ivec2(0));
    imageStore(probes[2], ivec3(imageAtomicAdd(counters, 0, 1)), colour);
    imageStore(keys, ivec3(0), u64vec4(1));
}
