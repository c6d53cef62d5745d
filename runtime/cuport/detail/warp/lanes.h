// SPDX-License-Identifier: MIT
// What the warp functions of both vendors share: masks, and how a value of any type crosses lanes.
// Each vendor's part builds detail::Warp<Lanes> on this, a warp of 32 lanes or of the hardware's
// width, and everything else in the runtime is written once against that class.
#ifndef CUPORT_LANES_H
#define CUPORT_LANES_H

#include "../platform.h"

#ifdef CUPORT_DEVICE_COMPILER
extern "C++" {
#include <type_traits>
#ifdef CUPORT_AMD
#include <hip/hip_runtime.h>
// Lanes that only receive often pass a variable that was never set. Without this mark clang takes
// that for impossible, and deletes the test in `if (lane == 0) first = atomicAdd(...)`. In a member
// function, mark the next parameter too: clang 19 counts `this` and so reads that one's mark.
#define CUPORT_MAYBE_UNSET __attribute__((maybe_undef))
#else
#define CUPORT_MAYBE_UNSET
#endif

namespace cuport {
namespace detail {

template <int Lanes>
using Mask = typename std::conditional<Lanes == 64, unsigned long long, unsigned>::type;

enum class Route { by_index, upward, downward, butterfly };

CUPORT_DEVICE int count_lanes(unsigned lanes) { return __popc(lanes); }
CUPORT_DEVICE int count_lanes(unsigned long long lanes) { return __popcll(lanes); }
CUPORT_DEVICE int last_lane(unsigned lanes) { return 31 - __clz(lanes); }
CUPORT_DEVICE int last_lane(unsigned long long lanes) { return 63 - __clzll(lanes); }

CUPORT_DEVICE unsigned rank_in_block() {
  return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}
CUPORT_DEVICE unsigned threads_in_block() { return blockDim.x * blockDim.y * blockDim.z; }

// CUDA overloads its warp functions for these types, so a short comes back as an int and a proxy
// is read before it travels. Any other type, the half types among them, travels as it is.
struct Overloads {
  static __host__ __device__ int choose(int);
  static __host__ __device__ unsigned choose(unsigned);
  static __host__ __device__ long choose(long);
  static __host__ __device__ unsigned long choose(unsigned long);
  static __host__ __device__ long long choose(long long);
  static __host__ __device__ unsigned long long choose(unsigned long long);
  static __host__ __device__ float choose(float);
  static __host__ __device__ double choose(double);

  template <class Value>
  static __host__ __device__ auto carried(Value *value, int) -> decltype(choose(*value));
  template <class Value> static __host__ __device__ Value carried(Value *, long);
};
template <class Value>
using Carried = decltype(Overloads::carried(static_cast<Value *>(nullptr), 0));

// Passes each 32 bits of the value through `transfer`.
template <class Value, class Transfer>
CUPORT_DEVICE Value word_by_word(Value value, Transfer transfer) {
  unsigned words[(sizeof(Value) + 3) / 4] = {};
  __builtin_memcpy(words, static_cast<void *>(&value), sizeof(Value));
#pragma unroll
  for (unsigned word = 0; word < sizeof words / sizeof *words; word++)
    words[word] = transfer(words[word]);
  __builtin_memcpy(static_cast<void *>(&value), words, sizeof(Value));
  return value;
}

} // namespace detail
} // namespace cuport
}
#endif
#endif
