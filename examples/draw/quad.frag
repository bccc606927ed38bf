#version 450
layout(constant_id = 7) const int LAYERS = 1;
layout(location = 0) in vec3 colour;
layout(location = 0) out vec4 pixel;
layout(push_constant) uniform Opacity { layout(offset = 16) float alpha; } opacity;
layout(set = 0, binding = 1) uniform Gains { float red; float green; } gains;
layout(set = 2, binding = 3) readonly buffer Layer { float blue; } layers[LAYERS];
layout(set = 2, binding = 0) uniform samplerBuffer ramp;

void main()
{
   pixel = vec4(colour.r, colour.g * gains.green * texelFetch(ramp, 1).r, colour.b, opacity.alpha);
   for (int i = 0; i < LAYERS; i++)
      pixel.b += layers[i].blue;
}
