#version 460
layout(vertices = 3) out;
struct Material { vec3 tint; int layers[2]; };
layout(location = 0) in Surface { vec2 uv; Material material; } surfaces[];
layout(location = 4) in dvec3 origin[];
layout(location = 6) in vec3 normal[];
layout(location = 6, component = 3) in float height[];
layout(location = 0) out vec2 uv[];
layout(location = 1) patch out mat2 frame;
layout(location = 3) out float scratch[];
void main() {
    scratch[gl_InvocationID] = gl_in[0].gl_Position.x;
    barrier();
    uv[gl_InvocationID] = vec2(scratch[0]);
    frame = mat2(1);
    gl_TessLevelOuter[0] = 1;
}
