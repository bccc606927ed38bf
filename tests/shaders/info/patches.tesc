#version 460
layout(vertices = 3) out;
layout(location = 0) in vec4 given[];
layout(location = 0) out vec4 kept[][2];
layout(location = 2) patch out vec4 rims[2];
void main() {
    kept[gl_InvocationID][gl_PrimitiveID] = given[0];
    barrier();
    rims[gl_InvocationID] += kept[1][0];
}
