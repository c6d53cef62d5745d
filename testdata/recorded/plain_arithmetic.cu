// Plain C++ that needs nothing from the runtime and has one right answer on any GPU. It holds the
// simulator itself against real hardware.
#include <cuda_runtime.h>
#include "recorded.h"

#define PUT(...) row = rec::put(out, row, __VA_ARGS__)

RECORDED(float_division, 3, 512) {
  int row = 0;
  PUT(rec::f32(in, 0) / rec::f32(in, 1));
  PUT(rec::f64(in, 0) / rec::f64(in, 1));
}

template <class Real> __device__ int reals(unsigned *out, Real a, Real b, Real c) {
  int row = 0;
  PUT(a + b), PUT(a * c), PUT(fma(a, b, c)), PUT(sqrt(a));
  PUT(floor(a)), PUT(ceil(a)), PUT(rint(a)), PUT(trunc(a)), PUT(round(a));
  PUT(fmin(a, b) + Real(0)), PUT(fmax(a, -fabs(b)) + Real(0));
  PUT(ldexp(a, (int)rec::id() - 60)), PUT(copysign(a, b));
  PUT((a < b) | (a >= c) << 1 | (a != b) << 2 | isinf(a) << 3 | isnan(b) << 4 | isfinite(c) << 5);
  return row;
}

RECORDED(singles, 17, 128) {
  float a = rec::f32(in, 0);
  int row = reals(out, a, rec::f32(in, 1), rec::f32(in, 2));
  PUT((double)a), PUT(fabsf(a) < 2e9f ? (int)a : 0);
}

RECORDED(doubles, 30, 128) {
  double a = rec::f64(in, 0);
  int row = reals(out, a, rec::f64(in, 1), rec::f64(in, 2));
  PUT((float)a), PUT(fabs(a) < 9e18 ? (long long)a : 0);
}

RECORDED_NEAR(library_maths, 4, 6, 64) {
  int row = 0;
  float a = rec::f32(in, 0);
  PUT(sinf(a)), PUT(expf(a)), PUT(logf(a)), PUT(atanf(a));
  PUT((float)cos(rec::f64(in, 0))), PUT((float)pow(rec::f64(in, 0), rec::f64(in, 1)));
}

template <class Unsigned, class Signed> __device__ int integers(unsigned *out, Unsigned a, Unsigned b) {
  int row = 0;
  const unsigned by = b % (8 * sizeof a);
  const Signed divisor = (Signed)(b >> 2 | 1) * (a & 2 ? -1 : 1);
  PUT(Unsigned(a * (1u * b) + a - 7)), PUT(Unsigned(a / (b | 1))), PUT(Signed((Signed)(a | 1) % divisor));
  PUT(Unsigned(a << by ^ a >> by)), PUT(Signed((Signed)a >> by));
  PUT((Signed)a < (Signed)b ? a : b), PUT(a > b ? Unsigned(a - b) : Unsigned(0));
  PUT((float)a), PUT((float)(Signed)a), PUT((double)a);
  return row;
}

RECORDED(bytes, 11, 64) { integers<unsigned char, signed char>(out, rec::u32(in, 0), rec::u32(in, 1)); }
RECORDED(shorts, 11, 64) { integers<unsigned short, short>(out, rec::u32(in, 0), rec::u32(in, 1)); }
RECORDED(words, 11, 64) { integers<unsigned, int>(out, rec::u32(in, 0), rec::u32(in, 1)); }
RECORDED(longs, 18, 64) { integers<unsigned long long, long long>(out, rec::u64(in, 0), rec::u64(in, 1)); }

// The same operands in every thread, which puts the work on the scalar unit.
RECORDED(uniform_words, 11, 8) { integers<unsigned, int>(out, in[5], in[515]); }
RECORDED(uniform_longs, 18, 8) {
  integers<unsigned long long, long long>(out, in[5] | 1ull * in[7] << 32, in[9] | 1ull * in[2] << 32);
}

__constant__ short primes[8] = {2, -3, 5, -7, 11, -13, 17, -19};
__device__ const char *greeting = "a\t\"text\";\377";

__device__ __noinline__ unsigned fibonacci(unsigned n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
__device__ __noinline__ void bump(unsigned *anywhere, unsigned by) { *anywhere += by; }

RECORDED(calls_and_memory, 6, 5, 7, 3) {
  __shared__ unsigned shared[105];
  const unsigned id = rec::id();
  unsigned stack[40], registers[8];
  for (int n = 0; n < 40; n++) stack[n] = n * id;
  for (int n = 0; n < 8; n++) registers[n] = n ^ id;
  shared[id] = id;
  bump(id % 3 == 0 ? &stack[id % 40] : id % 3 == 1 ? &shared[id] : &out[id], 1000);
  __syncthreads();
  registers[in[1] % 8] = 99;
  int row = 1;
  PUT(shared[104 - id]), PUT(stack[id % 40]), PUT(registers[in[3] % 8]);
  PUT(primes[id % 8] * (signed char)greeting[id % 10]), PUT(fibonacci(id % 6));
}

__device__ void contend(unsigned *word, unsigned value) {
  atomicAdd(word, value), atomicXor(word + 1, value), atomicMax(word + 2, value);
  atomicMin((int *)word + 3, (int)value), atomicInc(word + 4, 9), atomicDec(word + 5, 9);
  atomicAdd((unsigned long long *)(word + 6), value * 77ull);
  for (unsigned seen = 0, was; (was = atomicCAS(word + 8, seen, seen + 3)) != seen;) seen = was;
}

RECORDED(contention, 2, 96) {
  __shared__ __align__(8) unsigned shared[96];
  shared[rec::id()] = 0;
  __syncthreads();
  contend(out, rec::u32(in, 0));
  contend(shared, rec::u32(in, 1));
  __syncthreads();
  rec::put(out, 1, shared[rec::id()]);
}
