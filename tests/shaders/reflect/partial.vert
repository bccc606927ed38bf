#version 450
struct Light { vec4 colour; float range; float spare; };
layout(location = 0) in mat4 frame;
layout(location = 4) in ivec2 picks[2];
layout(location = 6) in dvec3 far;
layout(location = 8) in uint unread;
layout(location = 0) out vec4 some[4];
layout(location = 4) out vec4 any[2];
layout(location = 6) out Light copied;
layout(location = 9) out float whole;
layout(push_constant) uniform Push { layout(offset = 16) vec3 shift; float scale; } push;
layout(set = 1, binding = 2) buffer Scene { Light lights[4]; uint count; uint spare; float tail[]; } scene;
layout(set = 1, binding = 3) uniform samplerBuffer idle[2][3];
layout(set = 2, binding = 0, r32ui) uniform uimageBuffer marks[2];

void mark(int at) { imageStore(marks[1], at, uvec4(1)); }
void never() { scene.spare = 1; }

void main()
{
   some[2] = frame[1] + scene.lights[gl_InstanceIndex].colour;
   any[picks[1].x] = vec4(far, push.scale);
   copied.range = modf(scene.tail.length(), whole);
   scene.lights[0].range = atomicAdd(scene.count, 1);
   mark(3);
}
