// What ROCm's and clang's headers refuse, and NVIDIA's take.
#include <cuda/std/tuple>
#include <cuda_fp16.h>
#include <thrust/iterator/zip_iterator.h>

template <class T> struct Pair {
  T a, b;
};
template <class T> __device__ Pair<T> fma(T s, const Pair<T> &x, const Pair<T> &y) {
  return {s * x.a + y.a, s * x.b + y.b};
}

extern "C" __global__ void results(const int *in, int *out) {
  Pair<__half> pair = {__int2half_rn(*in), __int2half_rn(1)};
  out[0] = __half2int_rn(fma(pair.a, pair, pair).a);
  auto both = thrust::make_zip_iterator(cuda::std::make_tuple(out + 1, out + 2));
  both[0] = cuda::std::make_tuple(*in, 2 * *in);
}
