// Combining the values of several threads, for both vendors. Operands keep the order of their
// threads, so an operator must be associative but need not commute, and none needs an identity:
// a lane that is absent is never read.
#ifndef CUPORT_FOLD_H
#define CUPORT_FOLD_H

#include "lanes_amd.h"
#include "lanes_nvidia.h"

#ifdef CUPORT_DEVICE_COMPILER
#define CUPORT_OPERATOR(Name, result)                                                              \
  struct Name {                                                                                    \
    template <class Value> CUPORT_DEVICE Value operator()(Value lhs, Value rhs) const {            \
      return result;                                                                               \
    }                                                                                              \
  }

extern "C++" {
namespace cuport {
namespace detail {

CUPORT_OPERATOR(Plus, lhs + rhs);
CUPORT_OPERATOR(Least, rhs < lhs ? rhs : lhs);
CUPORT_OPERATOR(Greatest, lhs < rhs ? rhs : lhs);
CUPORT_OPERATOR(BitAnd, (lhs & rhs));
CUPORT_OPERATOR(BitOr, lhs | rhs);
CUPORT_OPERATOR(BitXor, lhs ^ rhs);

// An inclusive scan over any set of running lanes. Each lane points at the member before it, and
// every round doubles how far back it points.
template <int Lanes, class Value, class Combine>
CUPORT_DEVICE Value scan_lanes(Mask<Lanes> members, Value value, Combine combine) {
  using Own = Warp<Lanes>;
  const Mask<Lanes> before = members & Own::lanes_lt();
  unsigned source = before ? last_lane(before) : Own::lane();
  for (int reach = 1; reach < count_lanes(members); reach *= 2) {
    Value earlier = Own::template shuffle<Route::by_index>(members, value, source);
    source = Own::template shuffle<Route::by_index>(members, source, source);
    if (count_lanes(before) >= reach)
      value = combine(earlier, value);
  }
  return value;
}

// Gives every member the combination of all members' values, leaving out those that have exited.
// When they fill the warp, a butterfly serves.
template <int Lanes, class Value, class Combine>
CUPORT_DEVICE Value fold_lanes(Mask<Lanes> members, Value value, Combine combine) {
  using Own = Warp<Lanes>;
  members = Own::votes(members, true);
  if (count_lanes(members) != Lanes) {
    value = detail::scan_lanes<Lanes>(members, value, combine);
    return Own::template shuffle<Route::by_index>(members, value, last_lane(members));
  }
#pragma unroll
  for (int reach = 1; reach < Lanes; reach *= 2) {
    Value other = Own::template shuffle<Route::butterfly>(members, value, reach);
    value = (Own::lane() & reach) ? combine(other, value) : combine(value, other);
  }
  return value;
}

// The same for 32-bit integers, for which recent NVIDIA GPUs have an instruction.
template <int Lanes> struct WordFold {
  template <class Word, class Combine>
  static CUPORT_DEVICE Word apply(Mask<Lanes> members, Word word, Combine combine) {
    return detail::fold_lanes<Lanes>(members, word, combine);
  }
#if defined(CUPORT_NVIDIA) && defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
#define CUPORT_REDUX(Combine, intrinsic)                                                           \
  template <class Word> static CUPORT_DEVICE Word apply(unsigned members, Word word, Combine) {    \
    return intrinsic(members, word);                                                               \
  }
  CUPORT_REDUX(Plus, __reduce_add_sync)
  CUPORT_REDUX(Least, __reduce_min_sync)
  CUPORT_REDUX(Greatest, __reduce_max_sync)
  CUPORT_REDUX(BitAnd, __reduce_and_sync)
  CUPORT_REDUX(BitOr, __reduce_or_sync)
  CUPORT_REDUX(BitXor, __reduce_xor_sync)
#undef CUPORT_REDUX
#else
  // A signed sum wraps.
  static CUPORT_DEVICE int apply(Mask<Lanes> members, int word, Plus plus) {
    return apply(members, unsigned(word), plus);
  }
#endif
};

// Shared memory for one value from each warp of a block. Bytes, as the type may have a constructor.
template <class Value> CUPORT_DEVICE Value *warp_slots() {
  struct alignas(Value) Slot {
    unsigned char bytes[sizeof(Value)];
  };
  __shared__ Slot slots[32];
  return reinterpret_cast<Value *>(slots);
}

// Combines the values that the last lanes of `warps` warps hold, from the block's warp `first`.
// The second barrier keeps the next call from overwriting a slot that is still being read.
template <class Value, class Combine, class Barrier>
CUPORT_DEVICE Value fold_warps(Value value, unsigned first, unsigned warps, Combine combine,
                               Barrier barrier) {
  Value *const slots = warp_slots<Value>();
  const unsigned rank = rank_in_block();
  if (rank % 32 == 31 || rank + 1 == threads_in_block())
    slots[rank / 32] = value;
  barrier();
  value = slots[first];
  for (unsigned next = 1; next < warps; next++)
    value = combine(value, slots[first + next]);
  barrier();
  return value;
}

} // namespace detail
} // namespace cuport
}
#undef CUPORT_OPERATOR
#endif
#endif
