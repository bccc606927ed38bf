#version 450
layout(binding = 0) buffer Out { float got; };
layout(binding = 0) uniform In { float given; };
void main() { got = given; }
