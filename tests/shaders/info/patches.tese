#version 460
layout(quads, fractional_odd_spacing, ccw, point_mode) in;
layout(location = 2) patch in vec4 rims[2];
void main() { gl_Position = rims[gl_PrimitiveID]; }
