// SPDX-License-Identifier: MIT
// Reductions over a 32-lane warp or a block, for people to call. Every caller gets the result.
// An operator must be associative; it need not commute. Threads count in the order x, y, z, and a
// block's last warp may be short.
#ifndef CUPORT_REDUCE_H
#define CUPORT_REDUCE_H

#include "detail/warp/fold.h"

#ifdef CUPORT_DEVICE_COMPILER
extern "C++" {
namespace cuport {
namespace detail {

template <class Value, class IsNumber>
CUPORT_DEVICE Value sum_leading_lanes(Value value, IsNumber) {
  return detail::fold_lanes<32>(~0U, value, Plus());
}

#ifdef CUPORT_AMD
// Absent lanes read as zero, so a sum of numbers need not ask who is there. Each row of 16 gathers
// in its first lane, the one that is present if any is.
template <class Value> CUPORT_DEVICE Value sum_leading_lanes(Value value, std::true_type) {
  value += detail::through_dpp<dpp_xor_1>(value);
  value += detail::through_dpp<dpp_xor_2>(value);
  value += detail::through_dpp<dpp_down_4>(value);
  value += detail::through_dpp<dpp_down_8>(value);
  return detail::through_swizzle<swizzle_lane_0>(value) +
         detail::through_swizzle<swizzle_lane_16>(value);
}
#endif

template <class Value, class Combine>
CUPORT_DEVICE Value fold_block(Value of_warp, Combine combine) {
  return detail::fold_warps(of_warp, 0, (threads_in_block() + 31) / 32, combine,
                            [] { __syncthreads(); });
}

// Keeps an argument from taking part in deducing its type.
template <class Value> using Exactly = typename std::remove_cv<Value>::type;

} // namespace detail

// Over the lanes in `members`, which all call with the same mask.
template <class Value, class Combine>
CUPORT_DEVICE Value warp_reduce(Value value, Combine combine, unsigned members = ~0U) {
  return detail::fold_lanes<32>(members, value, combine);
}
template <class Value> CUPORT_DEVICE Value warp_min(Value value, unsigned members = ~0U) {
  return cuport::warp_reduce(value, detail::Least(), members);
}
template <class Value> CUPORT_DEVICE Value warp_max(Value value, unsigned members = ~0U) {
  return cuport::warp_reduce(value, detail::Greatest(), members);
}
template <class Value> CUPORT_DEVICE Value warp_sum(Value value, unsigned members) {
  return cuport::warp_reduce(value, detail::Plus(), members);
}

// The fastest sum. Lanes may be missing at the end of the warp only: a short warp, or threads that
// returned at a bounds check. For any other set of lanes, give its mask.
template <class Value> CUPORT_DEVICE Value warp_sum(Value value) {
  return detail::sum_leading_lanes(value, typename std::is_arithmetic<Value>::type());
}

// Adds each caller's value to *total, with one atomic for all the lanes of a warp that arrive
// together with the same address. Any lanes may call it, from any branch.
template <class Value>
CUPORT_DEVICE void warp_atomic_add(Value *total, detail::Exactly<Value> value) {
  using Own = detail::Warp<32>;
  const unsigned running = Own::active();
  const int leader = detail::last_lane(running);
  const bool shares = total == Own::shuffle<detail::Route::by_index>(running, total, leader);
  const unsigned sharing = Own::votes(running, shares);
  if (shares)
    value = cuport::warp_sum(value, sharing);
  if (!shares || int(Own::lane()) == leader)
    atomicAdd(total, value);
}

// Over the block. All of its threads call, as they would __syncthreads().
template <class Value, class Combine>
CUPORT_DEVICE Value block_reduce(Value value, Combine combine) {
  return detail::fold_block(cuport::warp_reduce(value, combine), combine);
}
template <class Value> CUPORT_DEVICE Value block_min(Value value) {
  return cuport::block_reduce(value, detail::Least());
}
template <class Value> CUPORT_DEVICE Value block_max(Value value) {
  return cuport::block_reduce(value, detail::Greatest());
}
template <class Value> CUPORT_DEVICE Value block_sum(Value value) {
  return detail::fold_block(cuport::warp_sum(value), detail::Plus());
}

} // namespace cuport
}
#endif
#endif
