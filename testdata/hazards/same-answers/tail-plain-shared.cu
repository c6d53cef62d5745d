// Expected: best[0] is the block's largest value. The last steps have no barrier and the array is
// not volatile, so the compiler may keep values in registers; that was seen to go wrong on AMD, and
// should be named.
__global__ void largest(const float *in, float *out) {
  __shared__ float best[128];
  int t = threadIdx.x;
  best[t] = in[t];
  __syncthreads();
  for (int s = 64; s > 32; s >>= 1) { if (t < s && best[t + s] > best[t]) best[t] = best[t + s]; __syncthreads(); }
#define STEP(s) if (t < s && best[t + s] > best[t]) best[t] = best[t + s];
  STEP(32) STEP(16) STEP(8) STEP(4) STEP(2) STEP(1)
  if (t == 0) *out = best[0];
}
