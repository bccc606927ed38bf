#version 460
#extension GL_ARB_fragment_shader_interlock : require
layout(sample_interlock_unordered) in;
layout(binding = 0, r32ui) uniform uimage2D heads;
void main() { imageAtomicAdd(heads, ivec2(0), 1); }
