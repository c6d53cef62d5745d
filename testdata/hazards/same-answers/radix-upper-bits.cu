// Expected: the keys come out ordered by their upper half, with none lost. rocPRIM was seen to lose
// keys when the first bit is above 0 and the last is the key's width, so the port should name the
// call.
#include <cub/device/device_radix_sort.cuh>
void by_upper_half(void *scratch, size_t &bytes, const unsigned long long *in, unsigned long long *out, int n) {
  cub::DeviceRadixSort::SortKeys(scratch, bytes, in, out, n, 32, 64);
}
