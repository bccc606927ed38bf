#version 450
// Built as SPIR-V 1.0 and 1.6, which list an entry point's variables differently. Most go unused.
layout(location = 0) in vec4 used_input;
layout(location = 1) in vec4 unused_input;
layout(location = 0) out vec4 unused_output;
layout(location = 1, xfb_buffer = 0, xfb_offset = 0) out vec2 unused_capture;
layout(binding = 0) uniform Used { vec4 bias; };
layout(binding = 1) uniform Unused { vec4 ignored; };
layout(binding = 2) uniform sampler2D unused_map;
void main() { gl_Position = used_input + bias; }
