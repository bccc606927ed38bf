#version 460
// Array lengths that come from arithmetic on vectors of specialisation constants.
layout(local_size_x_id = 0, local_size_y_id = 1, local_size_x = 2, local_size_y = 5) in;
layout(constant_id = 2) const int N = 3;
const ivec2 doubled = ivec2(N, 4) * 2;
const uvec3 padded = gl_WorkGroupSize + uvec3(2);
const uvec2 swapped = padded.yx;
layout(binding = 0) buffer Lengths {
   float six[doubled.x], four[padded.x], seven[swapped.x];
};
void main() { six[0] = four[0] + seven[0]; }
