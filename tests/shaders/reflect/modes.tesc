#version 450
layout(vertices = 5) out;
layout(location = 0) in vec4 corner[];
layout(location = 0) out vec4 moved[];
layout(location = 2) patch out vec4 bounds[3];
layout(location = 6) patch out vec2 centre;

void main()
{
   moved[gl_InvocationID] = corner[gl_InvocationID];
   bounds[1] = vec4(gl_PatchVerticesIn);
   centre.y = bounds[2].x;
   gl_TessLevelOuter[1] = 4;
}
