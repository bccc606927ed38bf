#version 460
layout(local_size_x_id = 1) in;
layout(constant_id = 0) const int ROWS = 4;
shared bool is_done;
shared vec3 rows[ROWS * 2];
shared float unused[100];
void main() { float spare[ROWS - 1]; spare[0] = 1; is_done = rows[0].x > spare[0]; }
