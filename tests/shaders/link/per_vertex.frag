#version 450
#extension GL_EXT_fragment_shader_barycentric : require
pervertexEXT in Corner { layout(location = 3) vec4 colour; layout(location = 1) vec4 normal; } corners[];
layout(location = 0) out vec4 colour;

void main() { colour = corners[0].colour + corners[1].normal; }
