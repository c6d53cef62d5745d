// Calls whose HIP form depends on the arguments, tags, qualified enumerators and pasted names.
#define CALL(name, ...) cuda##name(__VA_ARGS__)
#define OWN(name) cuda##name()
template <class T, int N> __global__ void fill(T *p) { p[0] = N; }
int cudaOwnCount() { return 1; }
void forms(cudaEvent_t *event, void *p, bool wide) {
  cudaEventCreate(event);
  cudaEventCreate(event, cudaEventDisableTiming);
  struct cudaDeviceProp properties;
  enum cudaMemcpyKind kind = cudaMemcpyKind::cudaMemcpyHostToDevice;
  struct float4 corner = make_float4(0, 0, 0, 0);
  cudaFuncSetCacheConfig((const void *)fill<int, 1>, cudaFuncCachePreferL1);
  cudaFuncSetCacheConfig(wide ? +fill<int, 2> : +fill<int, 3>, cudaFuncCachePreferL1);
  CALL(Free, p);
  OWN(OwnCount);
  cudaDeviceSyn\
chronize();
}
