#version 460
#extension GL_EXT_ray_tracing : require
struct Hit { vec3 colour; float distance; vec3 normal; bool is_solid; };
struct Sum { double total; float weight; };
layout(location = 0) rayPayloadInEXT Hit hit;
layout(location = 2) rayPayloadEXT vec3 shadow;
layout(location = 1) callableDataEXT Sum sum;
hitAttributeEXT vec2 barycentrics;
void main() { executeCallableEXT(0, 1); hit.colour = shadow * barycentrics.x; }
