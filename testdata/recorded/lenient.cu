// Code that C++ leaves undefined or that ROCm treats otherwise, with one answer under nvcc.
#include <cuda_runtime.h>
#include <cuda_fp16.h>
#include <cuda_bf16.h>
#include <cuda_fp8.h>
#include <cuda/std/limits>
#include "recorded.h"
__device__ unsigned from_leader(unsigned v) { return __shfl_sync(0xffffffffu, v, 0); }
RECORDED(unset_argument, 1, 64) {
  __shared__ unsigned counter;
  if (threadIdx.x == 0) counter = 0;
  __syncthreads();
  unsigned base;
  if (threadIdx.x % 32 == 0) base = atomicAdd(&counter, 32u);
  unsigned slot = from_leader(base);
  __syncthreads();
  out[threadIdx.x] = counter + slot % 32;
}
__device__ int store(unsigned *p, unsigned v) { *p = v; }
RECORDED(missing_return, 1, 4) { if (threadIdx.x & 1) store(out + threadIdx.x, 7); else out[threadIdx.x] = 1; }
RECORDED(type_pun, 1, 4) {
  __shared__ float s[4];
  unsigned t = threadIdx.x, k = t + (out[0] & 1);
  s[t] = 1.f;
  ((unsigned *)s)[k] = 0x40000000u;
  out[t] = __float_as_uint(s[t]);
}
RECORDED(lane_masks, 2, 32) {
  unsigned lane = threadIdx.x;
  out[lane] = 0xffffffffu >> (32 - lane);
  out[32 + lane] = (1u << (lane + 1)) - 1;
}
RECORDED(negative_to_byte, 1, 4) { unsigned char b = -3.f * threadIdx.x; out[threadIdx.x] = b; }
RECORDED(half_limits, 2, 2) {
  out[threadIdx.x] = __half_as_ushort(cuda::std::numeric_limits<__half>::lowest());
  out[2 + threadIdx.x] = __half_as_ushort(cuda::std::numeric_limits<__half>::infinity());
}
RECORDED(count_after_exits, 1, 16, 16) { if (threadIdx.x >= 10) return; out[rec::id()] = __syncthreads_count(1); }
RECORDED(power_of_integer, 1, 2) { out[threadIdx.x] = pow(1e20f * (threadIdx.x + 1), 2) < 1e300; }

template <class Real> __device__ void put_limits(unsigned *out) {
  using Limits = cuda::std::numeric_limits<const Real>;
  const Real values[] = {Limits::min(), Limits::max(), Limits::lowest(), Limits::epsilon(), Limits::round_error(),
                         Limits::infinity(), Limits::quiet_NaN(), Limits::signaling_NaN(), Limits::denorm_min()};
  const int facts[] = {Limits::is_specialized, Limits::digits, Limits::digits10, Limits::max_digits10,
                       Limits::min_exponent, Limits::min_exponent10, Limits::max_exponent, Limits::max_exponent10,
                       Limits::has_infinity, Limits::has_signaling_NaN, Limits::is_iec559};
  for (Real value : values) __builtin_memcpy(out++, &value, sizeof value);
  for (int fact : facts) *out++ = fact;
}
RECORDED(limits_of_half, 1, 20) { put_limits<__half>(out); }
RECORDED(limits_of_bfloat, 1, 20) { put_limits<__nv_bfloat16>(out); }
RECORDED(limits_of_e4m3, 1, 20) { put_limits<__nv_fp8_e4m3>(out); }
RECORDED(limits_of_e5m2, 1, 20) { put_limits<__nv_fp8_e5m2>(out); }

// The first wavefront leaves whole, and the others in part.
RECORDED(votes_after_exits, 6, 200) {
  unsigned t = threadIdx.x;
  if (t < 70 || t % 7 == 0) return;
  rec::put(out, 0, __syncthreads_count(t % 3));
  rec::put(out, 1, __syncthreads_count(t > 150));
  rec::put(out, 2, __syncthreads_or(t == 199));
  rec::put(out, 3, __syncthreads_or(t % 7 == 0));
  rec::put(out, 4, __syncthreads_and(t % 7));
  rec::put(out, 5, __syncthreads_and(t != 100));
}

// As floats, since NVIDIA's pow may be a unit off in a double.
RECORDED(short_powers, 7, 32) {
  float base = 1.1f * threadIdx.x - 7.3f;
  int row = rec::put(out, 0, int(sizeof(std::pow(base, 2)) + sizeof(pow(base, int(threadIdx.x)))));
  row = rec::put(out, row, float(pow(base, 1)));
  row = rec::put(out, row, float(std::pow(base, 2)));
  row = rec::put(out, row, float(pow(base, 3)));
  row = rec::put(out, row, float(pow(base, 4)));
  row = rec::put(out, row, float(pow(base, -1)));
  rec::put(out, row, float(pow(base, -2)));
}

RECORDED(extremes, 1, 64) {
  __shared__ int least;
  int t = threadIdx.x, value = (t * 37 + 5) % 64 - 20;
  if (t == 0) least = 0;
  __syncthreads();
  atomicMin(&least, value);
  atomicMin((int *)out, value);
  atomicMax((int *)out + 1, value);
  atomicMax(out + 2, unsigned(value));
  atomicMin((long long *)(out + 4), value * 0x100000001ll);
  atomicMax((unsigned long long *)(out + 6), (value + 20) * 0x100000001ull);
  __syncthreads();
  if (t == 0) out[8] = least, out[9] = atomicMax((int *)out + 1, 3), out[10] = atomicMax((int *)out + 1, 99);
}
