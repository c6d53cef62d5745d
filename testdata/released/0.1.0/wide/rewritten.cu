// What only an edit can port.
__global__ void __launch_bounds__(64, 2) lanes(unsigned *words, float4 *v) {
  float4 partial = {1.0f};
  *v = partial;
  asm("mov.u32 %0, %%laneid;" : "=r"(words[0]));
  asm("bfe.u32 %0, %1, 4, 8;" : "=r"(words[1]) : "r"(words[2]));
  words[3] = warpSize;
}
