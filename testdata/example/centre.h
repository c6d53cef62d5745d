// Subtracts from each row of readings that row's mean.
#ifndef CENTRE_H
#define CENTRE_H

constexpr int kRowLength = 32;

// `readings` is in device memory.
void centre_rows(float *readings, int rows, cudaStream_t stream);

#endif
