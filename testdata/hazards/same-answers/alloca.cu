// Expected: each thread has its own stack, and out[i] is the sum of its values. On gfx90a stacks
// from alloca were seen to overlap between wavefronts, so the port must make it an array or name
// it.
#include <alloca.h>
#define DEPTH 1024
__global__ void evaluate(const float *in, float *out, int n, int used) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  float *stack = (float *)alloca(DEPTH * sizeof(float));
  for (int k = 0; k < used; k++) stack[k] = in[k * n + i];
  float sum = 0;
  while (used) sum += stack[--used];
  out[i] = sum;
}
