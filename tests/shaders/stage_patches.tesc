#version 450
// SPIR-V 1.0. Per-vertex and per-patch inputs and outputs, loose and in blocks.
in gl_PerVertex { vec4 gl_Position; float gl_ClipDistance[3]; float gl_CullDistance[2]; } gl_in[gl_MaxPatchVertices];
out gl_PerVertex { vec4 gl_Position; float gl_ClipDistance[5]; float gl_CullDistance[2]; } gl_out[4];
layout(vertices = 4) out;
layout(location = 0) in vec2 uv[];
layout(location = 1) in Corner { vec3 normal; float weights[2]; } corner[];
layout(location = 0) out vec2 control_uv[];
layout(location = 1) out Control { dvec3 anchor; vec2 slope; } control[];
layout(location = 5) patch out vec4 centre;
layout(location = 6) patch out Hull { float area; mat2 basis; } hull;
layout(location = 10) patch out Edge { float span; } edge[2];
void main() {
    gl_out[gl_InvocationID].gl_Position = gl_in[0].gl_Position;
    gl_out[gl_InvocationID].gl_ClipDistance[4] = gl_in[0].gl_ClipDistance[2];
    gl_out[gl_InvocationID].gl_CullDistance[1] = gl_in[0].gl_CullDistance[1];
    control_uv[gl_InvocationID] = uv[0];
    control[gl_InvocationID].slope = corner[1].normal.xy;
    centre = vec4(gl_PatchVerticesIn + gl_PrimitiveID);
    hull.area = edge[1].span = gl_TessLevelInner[0] = gl_TessLevelOuter[0] = 1;
}
