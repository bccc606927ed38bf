#version 460
layout(binding = 0) uniform samplerCubeShadow sky;
layout(location = 0) out float shade;
void main() { shade = texture(sky, vec4(1)); }
