// What the runtime's device-wide CUB algorithms hand to a library, and where bfloat16's start.
#include <cstdio>
#include <cuport/cub_device.h>

namespace {

struct Library {
  template <class Item>
  static hipError_t Sum(void *scratch, size_t &bytes, Item item, hipStream_t stream = nullptr,
                        bool debug = false) {
    if (scratch)
      std::printf("%zu %zu %g %d %d\n", reinterpret_cast<size_t>(scratch) % 256, bytes,
                  double(item), stream != nullptr, debug);
    else
      bytes = 100;
    return hipSuccess;
  }
};

} // namespace

int main() {
  using Algorithms = cuport::cub32::Algorithms<Library>;
  alignas(256) static char arena[1024];
  size_t bytes = 0;
  const int failed = Algorithms::Sum(nullptr, bytes, 1) | Algorithms::Sum(arena, bytes, 2.5) |
                     Algorithms::Sum<int>(arena + 1, bytes, 3.5, 0) |
                     Algorithms::Sum(arena + 4, bytes, 4, 0, true);
  std::printf("%g %g\n", float(hipcub::detail::get_lowest_value<__hip_bfloat16>()),
              float(hipcub::detail::get_max_special_value<__hip_bfloat16>()));
  return failed;
}
