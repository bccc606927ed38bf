#version 460
struct Material { vec3 tint; int layers[2]; };
layout(location = 0) out Surface { vec2 uv; Material material; } surface;
layout(location = 4) out dvec3 origin;
layout(location = 6) out vec3 normal;
layout(location = 6, component = 3) out float height;
layout(location = 9) out vec4 spare;
void main() { gl_Position = vec4(0); surface.uv = vec2(0); }
