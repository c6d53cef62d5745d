// CUDA's warp functions. In namespace cuport a warp has 32 lanes on every GPU, so ported kernels
// keep their meaning. In cuport::native it is the hardware's wavefront, and masks are as wide.
// Both sets are the one text in warp_calls.h, read with another `warp_size` and `member_mask`.
#ifndef CUPORT_WARP_H
#define CUPORT_WARP_H

#include "fold.h"
#include "warp_size.h"

#ifdef CUPORT_DEVICE_COMPILER
// nvcc lets device code bind a reference, as std::min does, only to a device variable. Neutral code
// keeps warpSize on NVIDIA, and would pay for variables that it does not use.
#if defined(CUPORT_NVIDIA) && defined(__CUDA_ARCH__) && !defined(CUPORT_NEUTRAL)
#define CUPORT_DEVICE_CONSTANT __device__ constexpr
#else
#define CUPORT_DEVICE_CONSTANT constexpr
#endif
#define CUPORT_WARP_CALLS_WANTED

extern "C++" {
namespace cuport {

CUPORT_DEVICE_CONSTANT int warp_size = CUPORT_WARP_THREADS;
using lane_mask = unsigned;
using member_mask = unsigned;
#include "warp_calls.h"

namespace native {

CUPORT_DEVICE_CONSTANT int warp_size = CUPORT_NATIVE_WARP_THREADS;
using lane_mask = detail::Mask<warp_size>;

// A mask as an argument. One of 32 bits with all of them set means every lane, as it did in CUDA.
class member_mask {
public:
  template <class Integer>
  CUPORT_DEVICE member_mask(Integer given)
      : lanes(sizeof(Integer) > 4      ? lane_mask(given)
              : unsigned(given) == ~0U ? ~lane_mask(0)
                                       : unsigned(given)) {}
  CUPORT_DEVICE operator lane_mask() const { return lanes; }

private:
  lane_mask lanes;
};
#include "warp_calls.h"

} // namespace native
} // namespace cuport
}
#undef CUPORT_WARP_CALLS_WANTED
#undef CUPORT_DEVICE_CONSTANT
#endif
#endif
