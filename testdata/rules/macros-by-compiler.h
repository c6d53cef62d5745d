// Each compiler has a macro of its own name. Ported code still calls NVIDIA's, so that is ported.
#ifdef __CUDACC__
#define CUDA_WAIT() cudaDeviceSynchronize()
#endif
#ifdef __HIPCC__
#define HIP_WAIT() hipDeviceSynchronize()
#endif
