#version 450
layout(lines_adjacency, invocations = 3) in;
layout(triangle_strip, max_vertices = 7) out;
layout(location = 0) in Edge { vec4 tint; vec2 unread; dvec4 wide; } edge[];
layout(location = 1) out vec4 colour;

void main()
{
   gl_Position = gl_in[gl_InvocationID].gl_Position;
   gl_ClipDistance[4] = float(edge[2].wide.w);
   gl_CullDistance[1] = 1;
   colour = edge[gl_PrimitiveIDIn].tint;
   EmitVertex();
}
