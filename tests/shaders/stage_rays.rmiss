#version 460
// SPIR-V 1.6.
#extension GL_EXT_ray_tracing : require
layout(location = 0) rayPayloadInEXT vec4 colour;
void main() { colour = vec4(gl_WorldRayOriginEXT + gl_WorldRayDirectionEXT, gl_IncomingRayFlagsEXT); }
