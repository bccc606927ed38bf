#version 460
#extension GL_ARB_fragment_shader_interlock : require
#extension GL_EXT_buffer_reference : require
layout(pixel_interlock_unordered) in;
layout(pixel_center_integer) in vec4 gl_FragCoord;
layout(buffer_reference) buffer Sink { float value; };
layout(push_constant) uniform Job { Sink sink; };
void put(Sink to) { to.value = gl_FragCoord.x; }
void main() { put(sink); }
