#version 450
// SPIR-V 1.6. Per-patch inputs, and cull distances with no clip distances before them.
layout(quads) in;
layout(location = 0) in vec2 control_uv[];
layout(location = 1) in Control { dvec3 anchor; vec2 slope; } control[];
layout(location = 5) patch in vec4 centre;
layout(location = 6) patch in Hull { float area; mat2 basis; } hull;
layout(xfb_buffer = 1) out gl_PerVertex { vec4 gl_Position; layout(xfb_offset = 4) float gl_CullDistance[5]; };
layout(location = 0, xfb_buffer = 0) out Grid { layout(xfb_offset = 0) vec3 point; } grid[1][1];
void main() {
    gl_Position = gl_in[0].gl_Position + centre * hull.area * gl_PatchVerticesIn * gl_PrimitiveID;
    gl_CullDistance[4] = gl_TessLevelInner[1] + gl_TessLevelOuter[3];
    grid[0][0].point = gl_TessCoord + vec3(control_uv[0], control[1].slope.x);
}
