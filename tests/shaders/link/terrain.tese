#version 460
layout(triangles) in;
layout(location = 0) in vec2 uv[];
layout(location = 1) patch in mat2 frame;
layout(location = 7) out vec2 warped;
layout(location = 2, xfb_offset = 0) out vec3 recorded;
layout(location = 3) out vec4 spare;
void main() { warped = frame * uv[0]; gl_Position = vec4(gl_TessLevelOuter[0]); }
