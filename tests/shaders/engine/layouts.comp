#version 460
#extension GL_EXT_scalar_block_layout : require
struct Light { float range; float power; };
struct Probe { float weight; vec3 place; mat2 turn; };
struct Light_std430 { int impostor[3]; };
layout(binding = 0) uniform Sun { Light sun; };
layout(binding = 1) buffer Lights { Light lights[]; };
layout(binding = 2, std140) buffer Lamps { Light lamps[3]; };
layout(binding = 3) buffer Probes { Probe probes[]; };
layout(binding = 4, row_major) buffer Turned { Probe turned[]; };
layout(binding = 5, scalar) buffer Tight { Probe tight[]; };
layout(binding = 6) uniform Nearest { Probe nearest; };
layout(binding = 7) buffer Others { Light_std430 others[]; };
layout(push_constant) uniform Push { float fade; Probe pushed; };
void main() {}
