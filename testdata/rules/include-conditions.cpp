/* An opening comment,
   on two lines. */

// The include goes under a copy of the condition, since the code stands inside a function.
#define WITH_GPU
int count() {
  int n = 0;
#if defined(WITH_FPGA)
  n = -1;
#elif defined(WITH_GPU) && defined(__CUDACC__)
  cudaGetDeviceCount(&n);
#endif
  return n;
}
#define CHECK(call) ((call) == cudaSuccess)
