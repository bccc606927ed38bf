#version 450
#extension GL_GOOGLE_include_directive : require
#define POINT gl_VertexIndex
#include "tags.glsl"

struct Knot { vec2 uv; float weight; };
layout(location = 0, xfb_buffer = 0, xfb_offset = 0) out mat2x3 turn;
layout(location = 2, xfb_buffer = 0, xfb_offset = 32) out Knot knots[2];
layout(location = 6, xfb_buffer = 1, xfb_offset = 4, xfb_stride = 48) out float grid[2][2];
layout(location = 10, component = 2, xfb_buffer = 1, xfb_offset = 24) out vec2 upper;
layout(location = 10, component = 0, xfb_buffer = 1, xfb_offset = 36) out float lower;
layout(location = 11, xfb_buffer = 3, xfb_offset = 8) out dvec3 far;
layout(location = 13) out vec4 uncaptured;
layout(location = 14, xfb_buffer = 2) out Lane {
    layout(xfb_offset = 8) vec2 kept;
    float skipped;
    layout(xfb_offset = 0) float first;
} lane;

void main() {
    turn = mat2x3(TAGS(0).xyz, TAGS(1).xyz);
    for (int i = 0; i < 2; i++) {
        knots[i] = Knot(TAGS(2 + 2 * i).xy, TAGS(3 + 2 * i).x);
        grid[i] = float[2](TAGS(6 + 2 * i).x, TAGS(7 + 2 * i).x);
    }
    upper = TAGS(10).zw;
    lower = TAGS(10).x;
    far = dvec3(WIDE(TAGS(11).xy), WIDE(TAGS(11).zw), WIDE(TAGS(12).xy));
    uncaptured = TAGS(13);
    lane.kept = TAGS(14).xy;
    lane.skipped = TAGS(15).x;
    lane.first = TAGS(16).x;
}
