// Legacy CUDA. Expected: the binding covers the allocation.
texture<float, 1, cudaReadModeElementType> weights;
__global__ void copy(float *out) { out[threadIdx.x] = tex1Dfetch(weights, threadIdx.x); }
void run(float *in, float *out) {
  cudaBindTexture(0, weights, in);
  copy<<<1, 32>>>(out);
}
