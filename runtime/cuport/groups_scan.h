// SPDX-License-Identifier: MIT
// Scans over a cooperative group. The operators are those of groups_reduce.h.
#ifndef CUPORT_GROUPS_SCAN_H
#define CUPORT_GROUPS_SCAN_H

#include "groups_reduce.h"

#ifdef CUPORT_DEVICE_COMPILER
extern "C++" {
#ifdef CUPORT_NVIDIA
#include <cooperative_groups/scan.h>
#else
namespace cuport {
namespace groups {
namespace details {

template <class Value> struct Scanned {
  Value inclusive, exclusive;
};

// The first thread's exclusive result is a value-initialised one, whatever the operator.
template <class Group, class Value>
CUPORT_DEVICE Scanned<Value> with_exclusive(const Group &group, Value inclusive) {
  const Value before = group.shfl_up(inclusive, 1);
  return {inclusive, group.thread_rank() == 0 ? Value{} : before};
}

template <class Value, class Combine>
CUPORT_DEVICE Scanned<Value> scan_group(const coalesced_group &group, Value value,
                                        Combine &combine) {
  value = detail::scan_lanes<32>(group.get_mask(), value, LaterFirst<Combine>{combine});
  return details::with_exclusive(group, value);
}

template <unsigned Threads, class Value, class Combine>
CUPORT_DEVICE Scanned<Value> scan_group(const NarrowTile<Threads> &tile, Value value,
                                        Combine &combine) {
#pragma unroll
  for (unsigned reach = 1; reach < Threads; reach *= 2) {
    Value earlier = tile.shfl_up(value, reach);
    if (tile.thread_rank() >= reach)
      value = combine(value, earlier);
  }
  return details::with_exclusive(tile, value);
}

template <unsigned Threads, class Value, class Combine>
CUPORT_DEVICE Scanned<Value> scan_group(const WideTile<Threads> &tile, Value value,
                                        Combine &combine) {
  Scanned<Value> own = details::scan_group(NarrowTile<32>({0, 1}), value, combine);
  const unsigned warps_before = tile.thread_rank() / 32;
  Value before = tile.fold_warps(own.inclusive, warps_before, LaterFirst<Combine>{combine});
  if (warps_before == 0)
    return own;
  return {combine(own.inclusive, before), lane_id() == 0 ? before : combine(own.exclusive, before)};
}

} // namespace details

template <class Group, class Value, class Combine = plus<Value>>
CUPORT_DEVICE Value inclusive_scan(const Group &group, Value value, Combine &&combine = {}) {
  return details::scan_group(group, value, combine).inclusive;
}

template <class Group, class Value, class Combine = plus<Value>>
CUPORT_DEVICE Value exclusive_scan(const Group &group, Value value, Combine &&combine = {}) {
  return details::scan_group(group, value, combine).exclusive;
}

} // namespace groups
} // namespace cuport
#endif
}
#endif
#endif
