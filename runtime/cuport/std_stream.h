// SPDX-License-Identifier: MIT
// cuda::stream_ref for AMD: a stream that is not owned. As in libcu++, a failure is an exception.
#ifndef CUPORT_STD_STREAM_H
#define CUPORT_STD_STREAM_H

#include "detail/platform.h"

#if defined(__cplusplus) && defined(CUPORT_NVIDIA)
#include <cuda/stream_ref>
#elif defined(__cplusplus) && defined(CUPORT_AMD)
#include <hip/hip_runtime_api.h>

extern "C++" {
#include <cstddef>
#include <cstdlib>
#include <stdexcept>

namespace cuda {

class stream_ref {
public:
  using value_type = hipStream_t;

  stream_ref() = default;
  constexpr stream_ref(hipStream_t given) noexcept : stream(given) {}
  stream_ref(int) = delete;
  stream_ref(::std::nullptr_t) = delete;

  constexpr hipStream_t get() const noexcept { return stream; }
  friend constexpr bool operator==(stream_ref left, stream_ref right) noexcept {
    return left.stream == right.stream;
  }
  friend constexpr bool operator!=(stream_ref left, stream_ref right) noexcept {
    return left.stream != right.stream;
  }

  void sync() const { check(hipStreamSynchronize(stream)); }
  void wait() const { sync(); }

  bool is_done() const {
    const hipError_t status = hipStreamQuery(stream);
    check(status == hipErrorNotReady ? hipSuccess : status);
    return status == hipSuccess;
  }
  bool ready() const { return is_done(); }

  int priority() const {
    int value = 0;
    check(hipStreamGetPriority(stream, &value));
    return value;
  }

private:
  static void check(hipError_t status) {
    if (status == hipSuccess)
      return;
    (void)hipGetLastError();
#ifdef __cpp_exceptions
    throw ::std::runtime_error(hipGetErrorString(status));
#else
    ::std::abort();
#endif
  }

  hipStream_t stream = nullptr;
};

} // namespace cuda
}
#endif

#endif
