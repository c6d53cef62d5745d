// Expected: AMD takes the plain branch, or an error says that no branch is left.
#define ADDRESS "l"
__global__ void fetch(const unsigned *in, unsigned *out) {
  unsigned v = 0;
#if __CUDA_ARCH__ >= 350
  asm("ld.global.nc.u32 %0, [%1];" : "=r"(v) : ADDRESS(in));
#elif __CUDA_ARCH__ >= 200
  v = *in;
#endif
  out[0] = v;
}
