#version 450
layout(local_size_x_id = 1, local_size_y_id = 0) in;
layout(constant_id = 2) const int A = 4;
layout(constant_id = 3) const int B = 4;
layout(binding = 0) uniform sampler2D layers[B];
layout(binding = 1) buffer Taps { float weights[4]; } taps;

void main() { taps.weights[B - A] = textureLod(layers[0], vec2(0), 0).x; }
