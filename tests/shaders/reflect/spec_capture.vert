#version 450
layout(constant_id = 0) const int COUNT = 2;
layout(location = 0, xfb_buffer = 0, xfb_offset = 0, xfb_stride = 64) out float history[COUNT];

void main()
{
   history[0] = 1;
}
