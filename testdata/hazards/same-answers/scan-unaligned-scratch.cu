// Expected: an exclusive sum. CUB aligns its scratch space itself; rocPRIM was seen to give wrong
// sums when it starts 4 bytes past a multiple of 8, so the port must align it or name the call.
#include <cub/device/device_scan.cuh>
void offsets(int *arena, size_t bytes, const int *in, int n) {
  cub::DeviceScan::ExclusiveSum((void *)(arena + n), bytes, in, arena, n);
}
