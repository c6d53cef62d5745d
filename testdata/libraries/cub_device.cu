// Calls of CUB's device-wide algorithms in the forms that a forwarding function could break.
#include <cub/cub.cuh>
#include <cuda_bf16.h>
struct Larger { __device__ int operator()(int a, int b) { return a > b ? a : b; } };
void calls(void *room, size_t &bytes, int *in, int *out, float *real, __nv_bfloat16 *brain, cudaStream_t stream) {
  cub::DoubleBuffer<int> keys(in, out);
  cub::DeviceReduce::Reduce(room, bytes, in, out, 9, Larger{}, 0);
  cub::DeviceReduce::Sum(NULL, bytes, in, out, 9, 0);
  cub::DeviceReduce::Sum(nullptr, bytes, in, out, 9, NULL);
  cub::DeviceReduce::Max(room, bytes, brain, brain, 9, stream);
  cub::DeviceSegmentedReduce::Min(room, bytes, brain, brain, 9, in, in + 1, 0);
  cub::DeviceRadixSort::SortKeys<int>(room, bytes, keys, 9, 0, 32, 0);
  int *histograms[] = {out}, levels[] = {9};
  float lower[] = {0}, upper[] = {1};
  cub::DeviceHistogram::MultiHistogramEven<2, 1>(room, bytes, real, histograms, levels, lower, upper, 9);
}
