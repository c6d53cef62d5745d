__device__ inline int first(int v) { return __shfl_sync(~0u, v, 0); }
