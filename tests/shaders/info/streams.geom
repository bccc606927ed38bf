#version 460
layout(lines, invocations = 3) in;
layout(points, max_vertices = 2) out;
layout(location = 0, stream = 2, xfb_buffer = 1, xfb_offset = 0) out vec2 spark;
out float gl_ClipDistance[2];
out float gl_CullDistance[1];
void main() {
    gl_ClipDistance[1] = gl_CullDistance[0] = 1;
    EmitStreamVertex(0);
    spark = gl_in[1].gl_Position.xy;
    EndStreamPrimitive(2);
}
