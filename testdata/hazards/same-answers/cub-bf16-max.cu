// Expected: the search starts from bfloat16's lowest value, so negative inputs give a negative
// maximum.
#include <cub/device/device_reduce.cuh>
#include <cuda_bf16.h>
void largest(void *room, size_t &bytes, const __nv_bfloat16 *in, __nv_bfloat16 *out, int count) {
  cub::DeviceReduce::Max(room, bytes, in, out, count);
}
