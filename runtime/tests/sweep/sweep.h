// Included before a suite, this turns each of its DIGESTED bodies into a kernel that writes every
// value out, and registers it for main.cu. A suite is compiled twice: as it is, and ported with
// CUPORT_STAND_INS defined.
#ifndef SWEEP_H
#define SWEEP_H

#include "recorded.h"

namespace sweep {

constexpr unsigned block_size = 512, blocks = 512, threads = blocks * block_size;
constexpr unsigned input_words = 32 * block_size, most_values = 128;

// values[slot * threads + thread]; labels[slot] is 100 * row + place in the row + 1, or 0 if
// unused.
using Kernel = void (*)(const unsigned *in, unsigned long long *values, unsigned *labels);

bool enter(const char *name, bool stand_in, Kernel kernel);

} // namespace sweep

#ifdef CUPORT_STAND_INS
#define SWEEP_STAND_IN true
#else
#define SWEEP_STAND_IN false
#endif

#undef RECORDED_NEAR
#define RECORDED_NEAR(name, ...)                                                                   \
  [[maybe_unused]] static __device__ void name(const unsigned *in, unsigned *out)

#define DIGESTED(name, rows)                                                                       \
  static RECORDED_HELPER void name(const unsigned *in, sweep::Writer put);                         \
  static __global__ void name##_kernel(const unsigned *in, unsigned long long *values,             \
                                       unsigned *labels) {                                         \
    name(in + blockIdx.x * sweep::input_words,                                                     \
         {values + blockIdx.x * blockDim.x + threadIdx.x, labels});                                \
  }                                                                                                \
  static const bool name##_entered = sweep::enter(#name, SWEEP_STAND_IN, name##_kernel);           \
  static RECORDED_HELPER void name(const unsigned *in, sweep::Writer put)

#include "digest.h"

namespace sweep {

struct Writer {
  unsigned long long *values;
  unsigned *labels;
  unsigned row = 0, slot = 0;

  template <class... Values> RECORDED_HELPER void operator()(Values... given) {
    unsigned label = 100 * row++;
    for (const unsigned long long bits : {rec::bits_of(given)...}) {
      if (slot == most_values)
        __trap();
      values[slot * threads] = bits;
      labels[slot++] = ++label;
    }
  }
};

} // namespace sweep

#endif
