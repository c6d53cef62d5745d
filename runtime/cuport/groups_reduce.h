// SPDX-License-Identifier: MIT
// Reductions over a cooperative group, and their operators. Within a warp the operands meet in the
// same order as in CUDA, so a sum of floats rounds the same way.
#ifndef CUPORT_GROUPS_REDUCE_H
#define CUPORT_GROUPS_REDUCE_H

#include "groups.h"

#ifdef CUPORT_DEVICE_COMPILER
extern "C++" {
#ifdef CUPORT_NVIDIA
#include <cooperative_groups/reduce.h>
#else
namespace cuport {
namespace groups {
namespace details {

template <class Value, class Combine> struct Operator {
  CUPORT_DEVICE Value operator()(Value lhs, Value rhs) const { return Combine()(lhs, rhs); }
};

// CUDA's scans put the later thread's value on the left.
template <class Combine> struct LaterFirst {
  Combine &combine;
  template <class Value> CUPORT_DEVICE Value operator()(Value earlier, Value later) const {
    return combine(later, earlier);
  }
};

template <unsigned Threads, class Value, class Combine>
CUPORT_DEVICE Value halve(Value value, Combine &combine) {
#pragma unroll
  for (unsigned reach = Threads / 2; reach != 0; reach /= 2)
    value = combine(value, this_warp::shuffle<detail::Route::butterfly>(~0U, value, reach));
  return value;
}

// Recent NVIDIA GPUs reduce integers with an instruction that leaves out exited lanes.
template <unsigned Threads, class Value, class Combine>
CUPORT_DEVICE Value reduce_group(const NarrowTile<Threads> &tile, Value value, Combine &combine) {
  if (std::is_integral<Value>::value && __popc(ballot_sync(tile.get_mask(), true)) != Threads)
    return detail::fold_lanes<32>(tile.get_mask(), value, combine);
  return details::halve<Threads>(value, combine);
}

template <unsigned Threads, class Value, class Combine>
CUPORT_DEVICE Value reduce_group(const WideTile<Threads> &tile, Value value, Combine &combine) {
  return tile.fold_warps(details::halve<32>(value, combine), Threads / 32, combine);
}

template <class Value, class Combine>
CUPORT_DEVICE Value reduce_group(const coalesced_group &group, Value value, Combine &combine) {
  if (group.size() == 32)
    return details::halve<32>(value, combine);
  return detail::fold_lanes<32>(group.get_mask(), value, LaterFirst<Combine>{combine});
}

} // namespace details

template <class Value> struct plus : details::Operator<Value, detail::Plus> {};
template <class Value> struct less : details::Operator<Value, detail::Least> {};
template <class Value> struct greater : details::Operator<Value, detail::Greatest> {};
template <class Value> struct bit_and : details::Operator<Value, detail::BitAnd> {};
template <class Value> struct bit_or : details::Operator<Value, detail::BitOr> {};
template <class Value> struct bit_xor : details::Operator<Value, detail::BitXor> {};

template <class Group, class Value, class Combine>
CUPORT_DEVICE Value reduce(const Group &group, Value value, Combine &&combine) {
  return details::reduce_group(group, value, combine);
}

template <class Group, class Stored, class Value, class Combine>
CUPORT_DEVICE void reduce_store_async(const Group &group, Stored *destination, Value value,
                                      Combine &&combine) {
  value = details::reduce_group(group, value, combine);
  if (group.thread_rank() == 0)
    *destination = value;
}

} // namespace groups
} // namespace cuport
#endif
}
#endif
#endif
