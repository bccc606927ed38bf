#version 450
layout(push_constant) uniform Push { mat4 transform; } push;
void main() { gl_Position = push.transform[3]; }
