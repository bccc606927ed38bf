#version 450
// SPIR-V 1.0. Four streams into four buffers. Also built with -g0, as .stripped.spv.
layout(triangles, invocations = 2) in;
layout(points, max_vertices = 4) out;
layout(location = 0) in Corner { vec3 normal; flat int id; } corner[];
layout(location = 2) in float weights[][2];
layout(location = 0, stream = 0, xfb_buffer = 2, xfb_offset = 0) out vec4 kept;
layout(location = 1, stream = 1, xfb_buffer = 0, xfb_offset = 4, xfb_stride = 32) out ivec3 split;
layout(location = 2, stream = 2, xfb_buffer = 3) out Spark {
    layout(xfb_offset = 0) dvec4 origin;
    layout(xfb_offset = 32) float life[3];
} spark;
struct Trail { vec2 head; mat2x3 turn; };
layout(location = 8, stream = 3, xfb_buffer = 1, xfb_offset = 0) out Trail trail;
void main() {
    kept = gl_in[0].gl_Position; EmitStreamVertex(0);
    gl_PrimitiveID = gl_PrimitiveIDIn; gl_Layer = gl_InvocationID; gl_ViewportIndex = 0;
    split = ivec3(corner[0].id); EmitStreamVertex(1);
    spark.life[0] = weights[1][1]; EmitStreamVertex(2);
    trail.head = vec2(0); EmitStreamVertex(3);
}
