#ifndef RUN_COMPUTE_H
#define RUN_COMPUTE_H

/* Fills the buffer of each binding. round-trip writes this function. */
void fill(void **buffers);

#endif
