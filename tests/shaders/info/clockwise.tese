#version 460
layout(triangles, cw) in;
void main() { gl_Position = gl_in[2].gl_Position; }
