#version 450
layout(location = 0) in vec4 position;
out Corner { layout(location = 3) vec4 colour; layout(location = 1) vec4 normal; } corner;
layout(location = 5) out vec4 world;
layout(location = 6) out vec4 unread;

void main()
{
   world = position * 2;
   corner.colour = corner.normal = unread = position;
   gl_Position = world;
}
