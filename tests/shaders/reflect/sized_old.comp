#version 450
layout(local_size_x_id = 0, local_size_y_id = 1) in;
layout(constant_id = 2) const int A = 4;
layout(constant_id = 3) const int B = 4;
layout(binding = 0) uniform sampler2D layers[A];
layout(binding = 1) buffer Taps { float weights[A]; } taps;

void main() { taps.weights[B - 1] = textureLod(layers[0], vec2(0), 0).x; }
