#version 460
layout(points) in;
layout(points, max_vertices = 2) out;

struct Spark { vec2 place; float heat[2]; };

layout(location = 0) out vec3 velocity;
layout(location = 0, component = 3) out float age;
layout(location = 1) out ivec2 cells[3];
layout(location = 4) out Spark sparks[2];
layout(location = 10) out Trail { dvec3 origin; mat2x3 frame; } trail;
layout(location = 14) out Anonymous { uint seed; };
layout(location = 15) out Wake { float width; vec2 drift; } wakes[2];
layout(location = 19) out float grid[2][2];
layout(location = 23, stream = 1) out vec4 debris;

void main() {
    gl_Position = vec4(0);
    gl_ClipDistance[2] = 0;
    gl_CullDistance[1] = 0;
    EmitStreamVertex(0);
    debris = vec4(0);
    EmitStreamVertex(1);
}
