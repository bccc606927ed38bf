#version 460
#extension GL_EXT_fragment_shader_barycentric : require
layout(location = 7) pervertexEXT in Corner { vec2 warped; } corners[];
layout(location = 0) out vec4 colour;
void main() { colour = vec4(corners[1].warped, 0, 1); }
