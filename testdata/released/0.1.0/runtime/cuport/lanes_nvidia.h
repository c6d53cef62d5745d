// A warp on NVIDIA GPUs: each member is the intrinsic or the special register itself.
#ifndef CUPORT_LANES_NVIDIA_H
#define CUPORT_LANES_NVIDIA_H

#include "lanes.h"

#if defined(CUPORT_DEVICE_COMPILER) && defined(CUPORT_NVIDIA)
#define CUPORT_SPECIAL_REGISTER(function, name)                                                    \
  static CUPORT_DEVICE unsigned function() {                                                       \
    unsigned content;                                                                              \
    asm("mov.u32 %0, %%" #name ";" : "=r"(content));                                               \
    return content;                                                                                \
  }

extern "C++" {
namespace cuport {
namespace detail {

template <int Lanes> struct Warp {
  CUPORT_SPECIAL_REGISTER(lane, laneid)
  CUPORT_SPECIAL_REGISTER(lanes_eq, lanemask_eq)
  CUPORT_SPECIAL_REGISTER(lanes_ge, lanemask_ge)
  CUPORT_SPECIAL_REGISTER(lanes_gt, lanemask_gt)
  CUPORT_SPECIAL_REGISTER(lanes_lt, lanemask_lt)
  CUPORT_SPECIAL_REGISTER(lanes_le, lanemask_le)

  static CUPORT_DEVICE unsigned active() { return __activemask(); }
  static CUPORT_DEVICE unsigned votes(unsigned members, int vote) {
    return __ballot_sync(members, vote);
  }
  static CUPORT_DEVICE int some(unsigned members, int vote) { return __any_sync(members, vote); }
  static CUPORT_DEVICE int every(unsigned members, int vote) { return __all_sync(members, vote); }
  static CUPORT_DEVICE int agreed(unsigned members, int vote) { return __uni_sync(members, vote); }
  static CUPORT_DEVICE void meet(unsigned members) { __syncwarp(members); }

  template <Route Way, class Value>
  static CUPORT_DEVICE Value shuffle(unsigned members, Value value, unsigned operand,
                                     int segment = Lanes) {
    return send<Way>(members, value, operand, segment, static_cast<Value *>(nullptr));
  }

  template <class Value> static CUPORT_DEVICE unsigned matching(unsigned members, Value value) {
    return __match_any_sync(members, value);
  }
  template <class Value>
  static CUPORT_DEVICE unsigned all_matching(unsigned members, Value value, int *matched) {
    return __match_all_sync(members, value, matched);
  }

private:
  // The last parameter selects this form for the types that the intrinsics return unchanged.
  template <Route Way, class Value>
  static CUPORT_DEVICE Value send(unsigned members, Value value, unsigned operand, int segment,
                                  decltype(__shfl_sync(members, value, 0)) *) {
    return Way == Route::by_index   ? __shfl_sync(members, value, operand, segment)
           : Way == Route::upward   ? __shfl_up_sync(members, value, operand, segment)
           : Way == Route::downward ? __shfl_down_sync(members, value, operand, segment)
                                    : __shfl_xor_sync(members, value, operand, segment);
  }

  template <Route Way, class Value>
  static CUPORT_DEVICE Value send(unsigned members, Value value, unsigned operand, int segment,
                                  const void *) {
    return detail::word_by_word(
        value, [=](unsigned word) { return shuffle<Way>(members, word, operand, segment); });
  }
};

} // namespace detail
} // namespace cuport
}
#undef CUPORT_SPECIAL_REGISTER
#endif
#endif
