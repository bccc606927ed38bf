#version 460
layout(triangles_adjacency) in;
layout(line_strip, max_vertices = 2) out;
void main() { gl_Position = gl_in[5].gl_Position; EmitVertex(); }
