// Expected: exactly one of the two complementary tests holds on AMD, as under nvcc (out[0] = 2 * in[0]).
#define ADDRESS "l"
__global__ void twice(const unsigned *in, unsigned *out) {
  unsigned v;
#if __CUDA_ARCH__ >= 350
  asm("ld.global.nc.u32 %0, [%1];" : "=r"(v) : ADDRESS(in));
  v *= 2;
#else
  v = *in;
#endif
#if __CUDA_ARCH__ < 350
  v *= 2;
#endif
  out[0] = v;
}
