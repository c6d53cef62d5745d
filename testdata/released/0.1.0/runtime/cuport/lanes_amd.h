// A warp on AMD GPUs: `Lanes` neighbouring lanes of a wavefront, so one or two to a wavefront.
// Every result is worked out per lane, from the lane's own mask and its own part of the
// wavefront's vote. The two halves may therefore pass different masks or take different branches,
// and the same code is right on 32-lane and 64-lane hardware without asking which it is.
#ifndef CUPORT_LANES_AMD_H
#define CUPORT_LANES_AMD_H

#include "lanes.h"

#if defined(CUPORT_DEVICE_COMPILER) && defined(CUPORT_AMD)
extern "C++" {
namespace cuport {
namespace detail {

// Fixed routes need no address. A DPP route stays in a row of 16 lanes and costs no instruction
// of its own; a swizzle stays in 32. A lane that is not running reads as zero through either.
enum : int {
  dpp_xor_1 = 0xb1,
  dpp_xor_2 = 0x4e,
  dpp_xor_8 = 0x128,
  dpp_down_4 = 0x104,
  dpp_down_8 = 0x108,
  swizzle_xor_4 = 0x101f,
  swizzle_xor_16 = 0x401f,
  swizzle_lane_0 = 0,
  swizzle_lane_16 = 0x200,
};

template <int Pattern, class Value> CUPORT_DEVICE Value through_dpp(Value value) {
  return detail::word_by_word(value, [](int word) {
    return __builtin_amdgcn_update_dpp(0, word, Pattern, 0xf, 0xf, true);
  });
}

template <int Pattern, class Value> CUPORT_DEVICE Value through_swizzle(Value value) {
  return detail::word_by_word(value,
                              [](int word) { return __builtin_amdgcn_ds_swizzle(word, Pattern); });
}

CUPORT_DEVICE unsigned wavefront_lane() {
  return __builtin_amdgcn_mbcnt_hi(~0U, __builtin_amdgcn_mbcnt_lo(~0U, 0));
}

template <int Lanes> struct Warp {
  using Bits = Mask<Lanes>;

  static CUPORT_DEVICE unsigned lane() { return wavefront_lane() % Lanes; }
  static CUPORT_DEVICE Bits lanes_eq() { return Bits(1) << lane(); }
  static CUPORT_DEVICE Bits lanes_ge() { return ~Bits(0) << lane(); }
  static CUPORT_DEVICE Bits lanes_gt() { return ~Bits(1) << lane(); }
  static CUPORT_DEVICE Bits lanes_lt() { return ~lanes_ge(); }
  static CUPORT_DEVICE Bits lanes_le() { return ~lanes_gt(); }

  static CUPORT_DEVICE Bits active() { return own_part(__builtin_amdgcn_ballot_w64(true)); }
  static CUPORT_DEVICE Bits votes(Bits members, bool vote) {
    return own_part(__builtin_amdgcn_ballot_w64(vote)) & members;
  }
  static CUPORT_DEVICE int some(Bits members, bool vote) { return votes(members, vote) != 0; }
  // Members that have exited do not vote, so this is "nobody says no".
  static CUPORT_DEVICE int every(Bits members, bool vote) { return !some(members, !vote); }
  static CUPORT_DEVICE int agreed(Bits members, bool vote) {
    const int yes = some(members, vote), no = some(members, !vote);
    return yes != no;
  }

  // A wavefront's lanes run in step, so only the compiler has to be held back.
  static CUPORT_DEVICE void meet(Bits) {
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
    __builtin_amdgcn_wave_barrier();
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
  }

  template <Route Way, class Value>
  static CUPORT_DEVICE Value shuffle(Bits, Value value, unsigned operand, int segment = Lanes) {
    operand %= Lanes;
    const unsigned inner = (segment - 1U) % Lanes;
    if (Way == Route::butterfly && __builtin_constant_p(operand & inner)) {
      switch (operand <= inner ? operand : 0) {
      case 1:
        return detail::through_dpp<dpp_xor_1>(value);
      case 2:
        return detail::through_dpp<dpp_xor_2>(value);
      case 4:
        return detail::through_swizzle<swizzle_xor_4>(value);
      case 8:
        return detail::through_dpp<dpp_xor_8>(value);
      case 16:
        return detail::through_swizzle<swizzle_xor_16>(value);
      default:
        break;
      }
    }
    const int address = source<Way>(operand, inner) * 4;
    return detail::word_by_word(
        value, [address](int word) { return __builtin_amdgcn_ds_bpermute(address, word); });
  }

  // One round for each distinct value in the wavefront. All lanes leave the loop together, which
  // keeps the compiler from moving a vote out of it.
  template <class Value> static CUPORT_DEVICE Bits matching(Bits members, Value value) {
    unsigned long long peers = 0;
    for (auto waiting = __builtin_amdgcn_ballot_w64(true); waiting != 0;) {
      const int leader = __builtin_ctzll(waiting);
      const Value called = detail::word_by_word(
          value, [leader](int word) { return __builtin_amdgcn_readlane(word, leader); });
      const bool same = bits_of(value) == bits_of(called);
      const auto answered = __builtin_amdgcn_ballot_w64(same);
      peers = same ? answered : peers;
      waiting &= ~answered;
    }
    return own_part(peers) & members;
  }

  template <class Value>
  static CUPORT_DEVICE Bits all_matching(Bits members, Value value, int *matched) {
    members &= active();
    const Value last = shuffle<Route::by_index>(members, value, last_lane(members));
    *matched = every(members, bits_of(value) == bits_of(last));
    return *matched ? members : 0;
  }

private:
  static CUPORT_DEVICE Bits own_part(unsigned long long wavefront) {
    return Bits(wavefront >> (wavefront_lane() & 63 & -Lanes));
  }

  // Matching compares bits: a NaN equals itself, and the two zeros differ.
  template <class Value> static CUPORT_DEVICE Mask<8 * sizeof(Value)> bits_of(Value value) {
    static_assert(sizeof(Value) == 4 || sizeof(Value) == 8, "match takes 32 or 64 bits");
    return __builtin_bit_cast(Mask<8 * sizeof(Value)>, value);
  }

  // The wavefront lane to read. `inner` covers the bits that number a lane within its segment.
  // A lane whose source is out of range reads itself; a butterfly may reach an earlier segment.
  template <Route Way> static CUPORT_DEVICE unsigned source(unsigned operand, unsigned inner) {
    const unsigned self = wavefront_lane();
    const int place = self & inner;
    switch (Way) {
    case Route::by_index:
      return (self & ~inner) | (operand & inner);
    case Route::upward:
      return self - (place >= int(operand) ? operand : 0);
    case Route::downward:
      return self + (place <= int(inner - operand) ? operand : 0);
    case Route::butterfly:
      return self ^ (operand <= inner || (self ^ operand) < self ? operand : 0);
    }
  }
};

} // namespace detail
} // namespace cuport
}
#endif
#endif
