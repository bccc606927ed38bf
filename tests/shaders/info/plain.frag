#version 460
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 paint;
layout(binding = 0) readonly buffer Palette { vec4 palette[]; };
void never() { discard; }
void main() { vec4 local = palette[0]; local.x = dFdxCoarse(uv.x); paint = local; }
