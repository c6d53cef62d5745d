// Code of each kind that nvcc takes and clang refuses. The kernel `results` and the host's `main`
// compute the values that translator/tests/test_mend_kinds.py expects.
#include <cstdio>
#include <type_traits>

#include <cuda_fp16.h>
#include <glm/glm.hpp>

#include "passes.h"

#ifndef __CUDA_ARCH__
extern const dim3 blockDim, gridDim;
#endif
extern "C" __device__ __device_builtin__ void __syncthreads();

#define UNROLLED #pragma unroll

struct Plain {
  int value;
  Plain() : value(11) {}
};
template <class T> __host__ __device__ int make() { return T().value; }

struct Copied {
  int value;
  explicit Copied(int v) : value(v) {}
  __device__ Copied(const Copied &other) : value(other.value + 1) {}
};
template <class T> __host__ __device__ int copy(const T &from) { return T(from).value; }

struct Part {
  int value;
  __device__ Part() : value(13) {}
};
struct Whole : Part {};
template <class T> __host__ __device__ int declare() {
  T local;
  return local.value;
}

struct Lane {
  __device__ int operator()(int v) const { return v + threadIdx.x; }
};
#pragma nv_exec_check_disable
template <class F> __host__ __device__ int call(F f, int v) { return f(v); }

struct Widen {
  __device__ double operator()(float v) const { return v; }
};
template <class F> int result_size(F, std::invoke_result_t<F, float> *out) { return sizeof *out; }

__device__ short narrow(int v) { return v + threadIdx.x; }

__device__ int step(int v) { return v > 0; }
__device__ int ramp(int v) { return v > 0 ? v : 0; }
typedef int (*Shape)(int);
Shape shapes[] = {step, ramp};

template <class Step> struct Pipeline {
  __device__ int both(int v) { return static_cast<Step *>(this)->scale<3>(v); }
};
struct Tripler : Pipeline<Tripler> {
  template <int N> __device__ int scale(int v) { return v * N; }
};

struct Model {
  static constexpr int width = 6;
  int gain;
};
template <int N> __host__ __device__ int times(int v) { return N * v; }

struct Twice {
  int operator() __device__(int v) const { return 2 * v; }
};

__device__ int size_of(signed char v) { return v < 0 ? -v : v; }
__device__ int size_of(short) { return 1000; }
__device__ signed char &first(char4 &v) { return v.x; }

__device__ cudaTextureObject_t as_texture(cudaSurfaceObject_t surface) { return surface; }

__device__ int skip(int v, int **rows) {
  switch (v) {
  case 8:
    int next = v + 1;
    return next + (rows[0] > 0) + 10 * (rows[1] > 0);
  default:
    next = 0;
    return next;
  }
}

extern "C" __global__ void results(const Model *model, int *out) {
  __shared__ alignas(16) int tile[4];
  UNROLLED
  for (int i = 0; i < 4; i++)
    tile[i] = model->gain + i;
  __syncthreads();
  const int gain = model->gain;
  char4 bytes = make_char4(1, -gain, 3, 4);
  first(bytes) = -9;
  int *rows[] = {out, nullptr};
  *out++ = tile[3] + (size_t)tile % 16;
  *out++ = halve(gain);
  *out++ = ROTATE(0xf0000000u + gain, 4);
  *out++ = make<Plain>();
  *out++ = declare<Whole>();
  *out++ = call(Lane(), gain);
  *out++ = narrow(gain) + step(gain) + ramp(gain);
  *out++ = Tripler().both(gain);
  *out++ = times<model->width>(gain);
  *out++ = Twice()(gain);
  *out++ = size_of(bytes.y) + bytes.x;
  *out++ = (size_t)as_texture((cudaSurfaceObject_t)(size_t)gain);
  *out++ = skip(gain, rows);
  *out++ = glm::dot(glm::vec3(gain), glm::vec3(1, 2, 3));
  half2 pair = __float2half2_rn(gain);
  pair = {};
  pair = {pair.y, pair.x};
  *out++ = __low2float(pair) + __high2float(pair);
}

// The device's pass must still see the launch, or it would lack this instance.
template <int N> __global__ void launched(unsigned *v) { *v = N; }
__host__ void launch(unsigned *v, unsigned n) { launched<7><<<ROTATE(n, 1), 1>>>(v); }

unsigned Wheel::turn(unsigned v) const { return ROTATE(v, 8); }

int main(int count, char **) {
  Model model = {count}, *pointer = &model;
  double result;
  printf("%x %x %x\n", rotate_on_host(0xf0000001u), Wheel().turn(0xff000001u), ROTATE(1u, count));
  printf("%d %d %d\n", halve(8), copy(Copied(4)), declare<Whole>());
  printf("%d %d\n", result_size(Widen(), &result), (int)sizeof(narrow(1)));
  printf("%d %d\n", shapes[0] != shapes[1], times<pointer->width>(pointer->gain));
  fflush(stdout);
  return count > 1 ? call(Lane(), 1) : 0;
}
