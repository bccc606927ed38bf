#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x_id = 0, local_size_x = 8, local_size_y = 2) in;
layout(constant_id = 1) const int TAPS = 3;
layout(constant_id = 2) const bool DOUBLED = false;
layout(constant_id = 3) const float GAIN = 0.5;
layout(constant_id = 4) const int8_t BIAS = int8_t(-2);
layout(constant_id = 5) const uint64_t SEED = 0x100000001ul;
layout(binding = 0) buffer Taps { float first[2]; float weights[DOUBLED ? 2 * TAPS : TAPS]; };
layout(binding = 1) uniform sampler2D layers[TAPS + 1];

void main()
{
   weights[0] = GAIN + BIAS + float(SEED) + texture(layers[0], vec2(0)).x;
}
