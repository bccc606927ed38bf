#version 460
layout(location = 0) in dvec3 far;
layout(location = 2) in dvec2 near;
void main() { gl_Position = vec4(far, near.x); }
