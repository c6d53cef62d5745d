// Expected: no finding; view.find() is a member call, and no kernel can be called that way.
#define APP_KERNEL __attribute__((visibility("hidden"))) __global__
template <class View> APP_KERNEL void find(View view, int *keys) {
  __shared__ int seen[64];
  seen[threadIdx.x] = keys[threadIdx.x];
  __syncthreads();
  keys[threadIdx.x] = seen[63 - threadIdx.x];
}
template <class View> __global__ void look(View view, int *keys, int n) {
  int at = threadIdx.x;
  while (at < n) { keys[at] = view.find(keys[at]); at += blockDim.x; }
}
