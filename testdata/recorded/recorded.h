// What a recorded-value suite is written with; runtime/tests/README.md explains it. This header is
// not ported: it is the same text under nvcc and under HIP.
#ifndef RECORDED_H
#define RECORDED_H

#ifdef __HIP__
#include <hip/hip_runtime.h>
#endif

// The runner defines this to learn of each kernel. The simulator reads NAME_shape instead.
#ifndef RECORDED_REGISTER
#define RECORDED_REGISTER(name, ...)
#endif

// A kernel run as one block of shape x[, y[, z]] that fills `rows` words for each thread.
#define RECORDED(name, rows, ...) RECORDED_NEAR(name, 0, rows, __VA_ARGS__)

// The same for approximate maths: a word may differ from the recorded one by `units`.
#define RECORDED_NEAR(name, units, rows, ...)                                                      \
  extern "C" __global__ void name(const unsigned *in, unsigned *out);                              \
  extern "C" {                                                                                     \
  __device__ unsigned name##_shape[5] = {units, rows, __VA_ARGS__};                                \
  }                                                                                                \
  RECORDED_REGISTER(name, units, rows, __VA_ARGS__)                                                \
  extern "C" __global__ void name(const unsigned *in, unsigned *out)

#define RECORDED_HELPER __device__ inline __attribute__((always_inline))

namespace rec {

RECORDED_HELPER unsigned id() {
  return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}

RECORDED_HELPER unsigned threads() { return blockDim.x * blockDim.y * blockDim.z; }

// The same bits as another type: rec::as<__half2>(rec::halves(in, 0)). Takes the low bytes.
template <class To, class From> RECORDED_HELPER To as(From from) {
  static_assert(sizeof(To) <= sizeof(From), "not enough bits");
  To to;
  __builtin_memcpy((void *)&to, &from, sizeof to);
  return to;
}

// The input is 8 tables of 4 operands for 512 threads; inputs.py fills it.
RECORDED_HELPER unsigned entry(const unsigned *in, int table, int operand) {
  return in[(table * 4 + operand) * 512 + id() % 512];
}

RECORDED_HELPER unsigned long long entry64(const unsigned *in, int table, int operand) {
  return entry(in, table, operand) | (unsigned long long)entry(in, table + 1, operand) << 32;
}

// This thread's operand 0, 1, 2 or 3.
RECORDED_HELPER unsigned u32(const unsigned *in, int n) { return entry(in, 0, n); }
RECORDED_HELPER float f32(const unsigned *in, int n) { return as<float>(entry(in, 1, n)); }
RECORDED_HELPER unsigned halves(const unsigned *in, int n) { return entry(in, 2, n); }
RECORDED_HELPER unsigned bfloats(const unsigned *in, int n) { return entry(in, 3, n); }
RECORDED_HELPER unsigned long long u64(const unsigned *in, int n) { return entry64(in, 4, n); }
RECORDED_HELPER double f64(const unsigned *in, int n) { return as<double>(entry64(in, 6, n)); }

// The vendors' NaNs differ in sign and payload, so all are recorded as one.
RECORDED_HELPER unsigned one_nan(float value) {
  unsigned bits = as<unsigned>(value);
  return (bits & 0x7fffffffu) > 0x7f800000u ? 0x7fffffffu : bits;
}

RECORDED_HELPER unsigned long long one_nan(double value) {
  unsigned long long bits = as<unsigned long long>(value);
  return bits << 1 > 0xffe0000000000000ull ? ~0ull >> 1 : bits;
}

template <class Value> RECORDED_HELPER Value one_nan(Value value) { return value; }

// Stores this thread's value in `row`, and in the next rows if it is wider than a word.
// Narrower values are filled up with zeros. Returns the first row after it.
template <class Value> RECORDED_HELPER int put(unsigned *out, int row, Value value) {
  auto bits = one_nan(value);
  unsigned words[(sizeof bits + 3) / 4] = {};
  __builtin_memcpy(words, &bits, sizeof bits);
  for (unsigned word : words)
    out[row++ * threads() + id()] = word;
  return row;
}

} // namespace rec

#endif
