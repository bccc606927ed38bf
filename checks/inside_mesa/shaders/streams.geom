#version 450
#extension GL_GOOGLE_include_directive : require
#define POINT gl_PrimitiveIDIn
#include "tags.glsl"

layout(points) in;
layout(points, max_vertices = 4) out;
layout(location = 0, stream = 0, xfb_buffer = 2, xfb_offset = 0) out vec4 zero;
layout(location = 1, stream = 1, xfb_buffer = 0, xfb_offset = 8) out vec2 one[2];
layout(location = 3, stream = 2, xfb_buffer = 3, xfb_offset = 4, xfb_stride = 32) out vec3 two;
layout(location = 4, component = 3, stream = 3, xfb_buffer = 1, xfb_offset = 0) out float three;

void main() {
    zero = TAGS(0);
    EmitStreamVertex(0);
    one = vec2[2](TAGS(1).xy, TAGS(2).xy);
    EmitStreamVertex(1);
    two = TAGS(3).xyz;
    EmitStreamVertex(2);
    three = TAGS(4).w;
    EmitStreamVertex(3);
}
