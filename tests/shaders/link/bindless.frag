#version 460
#extension GL_EXT_nonuniform_qualifier : require
layout(constant_id = 4) const bool FOGGY = true;
layout(constant_id = 9) const double DENSITY = 0.25;
layout(set = 1, binding = 0) uniform texture2D textures[];
layout(set = 1, binding = 0) uniform sampler samplers[3];
layout(set = 3, binding = 0) uniform samplerCube sky;
layout(location = 0) out vec4 paint;
void main() { paint = texture(sampler2D(textures[int(gl_FragCoord.x)], samplers[2]), vec2(FOGGY, DENSITY)); }
