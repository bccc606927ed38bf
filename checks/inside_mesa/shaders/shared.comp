#version 450
// The driver lays shared and private memory out itself, with the library's sizes.
layout(local_size_x = 8) in;
struct Cell { float weight; vec3 normal; mat2x3 basis; uint tags[3]; };
shared Cell cells[8];
layout(binding = 0) buffer Results { float results[]; };
void main()
{
   uint own = gl_LocalInvocationIndex, other = uint(results[own]);
   cells[own] = Cell(results[8], vec3(own), mat2x3(results[9]), uint[3](own, other, 3));
   barrier();
   Cell copies[4] = Cell[4](cells[0], cells[1], cells[other], cells[7 - own]);
   results[own] = copies[other].weight + copies[own].basis[other].y + cells[other].tags[own] + cells[own].normal.z;
}
