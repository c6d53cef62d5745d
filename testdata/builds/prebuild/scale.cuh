#pragma once

__global__ void scale(float *values) { values[threadIdx.x] *= 2; }

inline bool finish() { return cudaDeviceSynchronize() == cudaSuccess; }
