#version 460
// SPIR-V 1.0. Vertex attributes, system values, and outputs that share a location. Also built with -gVS.
#extension GL_EXT_multiview : require
#extension GL_ARB_shader_viewport_layer_array : require
layout(location = 0) in vec3 position;
layout(location = 1) in dvec4 precise_position;
layout(location = 3) in mat3x2 frame;
layout(location = 6, component = 1) in ivec2 bones[2];
layout(location = 0, xfb_buffer = 1, xfb_offset = 8, xfb_stride = 40) out vec2 uv;
layout(location = 0, component = 2, xfb_buffer = 1, xfb_offset = 0) out float fog;
layout(location = 1) flat out mediump int material;
layout(location = 2) invariant centroid out vec3 normal;
layout(location = 4, xfb_buffer = 2) out Surface {
    layout(xfb_offset = 0) noperspective vec3 colour;
    mat2 rotation;
    layout(xfb_offset = 16) flat dvec3 anchor;
} surface;
out Scattered {
    layout(location = 14) vec2 late;
    layout(location = 12, component = 3) float early;
};
invariant gl_Position;
void main() {
    gl_Position = vec4(position, frame[1].x) + vec4(precise_position);
    gl_PointSize = gl_VertexIndex + gl_InstanceIndex + gl_BaseVertex + gl_BaseInstance + gl_DrawID;
    gl_Layer = gl_ViewIndex;
    gl_ViewportIndex = bones[1].x;
    uv = late = vec2(0); fog = early = 0; material = 1; normal = surface.colour = position;
}
