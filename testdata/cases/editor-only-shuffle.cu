// Legacy CUDA (__shfl). Expected: cuport::shfl, since no compiler takes the editor's branch.
#ifdef __INTELLISENSE__
__device__ unsigned __shfl(unsigned value, unsigned lane);
#endif
__device__ unsigned from_lane(unsigned v, unsigned lane) { return __shfl(v, lane); }
__global__ void spread(unsigned *v) { v[threadIdx.x] = from_lane(v[threadIdx.x], 0u); }
