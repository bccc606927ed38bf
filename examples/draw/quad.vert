#version 450
layout(location = 0) in vec2 corner;
layout(location = 2) in mat2 squeeze;
layout(location = 5) in vec3 tint;
layout(location = 0) out vec3 colour;
layout(push_constant) uniform Placement { vec2 shift; } placement;
layout(set = 0, binding = 1) uniform Gains { float red; float green; } gains;

void main()
{
   gl_Position = vec4(squeeze * corner + placement.shift, 0, 1);
   colour = tint * vec3(gains.red, 1, 1);
}
