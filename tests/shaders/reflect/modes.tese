#version 450
layout(isolines, fractional_odd_spacing, ccw, point_mode) in;
layout(location = 0) in vec4 moved[];
layout(location = 2) patch in vec4 bounds[3];

void main()
{
   gl_Position = moved[1] * gl_TessCoord.x + bounds[1] * gl_TessLevelInner[0];
}
