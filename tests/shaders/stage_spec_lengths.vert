#version 450
// SPIR-V 1.0. Array lengths from specialisation constants, and a storage block in the Uniform class.
layout(constant_id = 0) const int LANES = 3;
layout(constant_id = 1) const uint SHIFT = 1;
layout(constant_id = 2) const bool WIDE = true;
const ivec2 GRID = ivec2(LANES, 2);
layout(location = 0, xfb_buffer = 0, xfb_offset = 0) out float lanes[LANES];
layout(location = 4) out vec2 doubled[(LANES << SHIFT) - 1];
layout(location = 12) out vec2 chosen[WIDE && LANES > 2 ? 4 : 1];
layout(location = 20) out vec2 cells[GRID.x * GRID.y / 2 % 4];
layout(binding = 0) uniform Bones { mat4 matrices[LANES + 1]; } bones;
layout(binding = 1) readonly buffer Weights { float weights[]; } sets[SHIFT + 1];
void main() {
    lanes[0] = sets[0].weights[0];
    doubled[0] = chosen[0] = cells[0] = bones.matrices[0][0].xy;
}
