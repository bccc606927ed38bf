#version 450
layout(binding = 0) buffer Written { uint count; } written;
layout(binding = 1) uniform Unused { uint value; } unused;
layout(binding = 2) uniform sampler2D measured;
layout(binding = 3) uniform sampler2D untouched;
shared uint exchanged, only_stored, counted, forgotten;
void main()
{
   exchanged = only_stored = 1;
   atomicAdd(counted, 1);
   barrier();
   written.count = exchanged + textureSize(measured, 0).x;
}
