// Right result: exchange() still succeeds when nothing was allocated, or a finding says that it
// does not. cudaFreeAsync takes a null pointer; hipFreeAsync before ROCm 7 returns an error.
#include <cstdlib>
void exchange(int peers, cudaStream_t stream) {
  int *ranges = nullptr;
  if (peers > 0 && cudaMallocAsync(&ranges, peers * sizeof(int), stream) != cudaSuccess) abort();
  if (cudaFreeAsync(ranges, stream) != cudaSuccess) abort();
}
