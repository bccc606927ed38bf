#version 460
layout(binding = 0) uniform samplerCube sky;
layout(location = 0) out float shade;
void main() { shade = texture(sky, vec3(1)).x; }
