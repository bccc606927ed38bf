#version 450
#extension GL_GOOGLE_include_directive : require
#define POINT gl_VertexIndex
#include "tags.glsl"

// Each element goes to a buffer of its own.
layout(location = 0, xfb_buffer = 1) out Lane {
    layout(xfb_offset = 4) vec2 uv;
    layout(xfb_offset = 16) vec3 normal;
} lanes[3];

void main() {
    for (int i = 0; i < 3; i++) {
        lanes[i].uv = TAGS(2 * i).xy;
        lanes[i].normal = TAGS(2 * i + 1).xyz;
    }
}
