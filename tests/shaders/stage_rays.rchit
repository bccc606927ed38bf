#version 460
// SPIR-V 1.6.
#extension GL_EXT_ray_tracing : require
layout(location = 0) rayPayloadInEXT vec4 colour;
hitAttributeEXT vec2 weights;
void main() {
    colour.xyz = gl_ObjectToWorldEXT * vec4(gl_ObjectRayOriginEXT + gl_ObjectRayDirectionEXT, gl_HitTEXT);
    colour.w = weights.x + gl_HitKindEXT + gl_InstanceID + gl_InstanceCustomIndexEXT + gl_PrimitiveID;
}
