#version 460
#extension GL_EXT_mesh_shader : require
layout(location = 0) in vec2 uv;
layout(location = 1) perprimitiveEXT in Face { vec3 normal; flat uint id; } face;
layout(location = 0) out vec4 colour;
void main() { colour = vec4(uv, face.normal.x, face.id); }
