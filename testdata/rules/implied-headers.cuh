// NVIDIA's Thrust brings in more headers than ROCm's, so those that the code leans on are added.
#include <thrust/sort.h>
#include <thrust/copy.h>

inline void order(float *keys, int *places, int count) {
  thrust::sequence(places, places + count);
  keys[0] = FLT_MAX;
  thrust::sort_by_key(keys, keys + count, places);
  thrust::copy(keys, keys + 1, places);
  int tabulate = 0;
  places[0] = tabulate;
}
