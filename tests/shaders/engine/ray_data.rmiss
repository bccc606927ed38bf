#version 460
#extension GL_EXT_ray_tracing : require
struct Hit { vec3 colour; };
layout(location = 0) rayPayloadInEXT Hit hit;
void main() { hit.colour = vec3(0); }
