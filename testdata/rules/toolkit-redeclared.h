// Declarations that repeat the toolkit's, or stand in for it, are renamed along with their uses.
#pragma once
typedef struct CUstream_st *cudaStream_t;
#ifdef WITH_CUDA
#include <cuda_runtime_api.h>
#else
typedef int cudaError_t;
enum { cudaSuccess };
#endif
#ifndef __CUDACC__
#define __host__
#define __device__
#endif
__host__ __device__ inline cudaError_t finish(cudaStream_t) { return cudaSuccess; }
