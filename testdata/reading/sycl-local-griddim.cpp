// Expected: unchanged; there is no CUDA here, and gridDim is a local variable of the file's own type.
#include <sycl/sycl.hpp>
void fill(sycl::queue &queue, float *out, int n) {
  sycl::range<3> gridDim(1, 1, n);
  sycl::range<3> tile(1, 1, 64);
  queue.parallel_for(sycl::nd_range<3>(gridDim * tile, tile), [=](sycl::nd_item<3> at) { out[at.get_global_id(2)] = 1; });
}
