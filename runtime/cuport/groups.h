// SPDX-License-Identifier: MIT
// Cooperative groups, as namespace cuport::groups. On NVIDIA these are the toolkit's. On AMD they
// are built on 32-lane warps; this file has the functions that make and divide them.
#ifndef CUPORT_GROUPS_H
#define CUPORT_GROUPS_H

#include "detail/groups/tiles.h"

#ifdef CUPORT_DEVICE_COMPILER
extern "C++" {
#ifdef CUPORT_NVIDIA
#include <cooperative_groups.h>
#endif

namespace cuport {
namespace groups {

#ifdef CUPORT_NVIDIA
using namespace ::cooperative_groups;
#else

CUPORT_DEVICE grid_group this_grid() { return {}; }
CUPORT_DEVICE thread_block this_thread_block() { return {}; }
template <unsigned MaxBlockSize>
CUPORT_DEVICE thread_block this_thread_block(block_tile_memory<MaxBlockSize> &) {
  return {};
}
CUPORT_DEVICE coalesced_group coalesced_threads() { return {activemask(), {0, 1}}; }

template <class Group> CUPORT_DEVICE void sync(const Group &group) { group.sync(); }
template <class Group>
CUPORT_DEVICE auto thread_rank(const Group &group) -> decltype(group.thread_rank()) {
  return group.thread_rank();
}
template <class Group>
CUPORT_DEVICE auto group_size(const Group &group) -> decltype(group.num_threads()) {
  return group.num_threads();
}

namespace details {

// CUDA stops the kernel too.
CUPORT_DEVICE void check_tile_size(unsigned threads) {
  if (threads > 32 || __popc(threads) != 1)
    __builtin_trap();
}

} // namespace details

CUPORT_DEVICE coalesced_group tiled_partition(const coalesced_group &parent, unsigned threads) {
  details::check_tile_size(threads);
  if (parent.size() <= threads)
    return parent;
  const unsigned members = parent.get_mask(), first = parent.thread_rank() & -threads;
  const unsigned from_first = ~0U << details::lane_of_rank(members, first);
  const unsigned after_last = ~1U << details::lane_of_rank(members, first + threads - 1);
  return {members & from_first & ~after_last,
          details::place_of_tile(parent.thread_rank(), parent.size(), threads)};
}

CUPORT_DEVICE thread_group tiled_partition(const thread_group &parent, unsigned threads) {
  if (parent.get_type() == unsigned(details::Kind::of_lanes))
    return tiled_partition(coalesced_group(parent.get_mask(), {0, 1}), threads);
  details::check_tile_size(threads);
  const unsigned left = thread_block::size() - (thread_block::thread_rank() & -threads);
  return thread_group(details::Kind::of_lanes,
                      details::run_of_lanes(threads, left < threads ? left : threads));
}

template <class Group>
CUPORT_DEVICE coalesced_group binary_partition(const details::LaneGroup<Group> &parent, bool side) {
  const unsigned members = parent.get_mask(), ayes = ballot_sync(members, side);
  if (ayes == 0 || ayes == members)
    return {members, {0, 1}};
  return {side ? ayes : members & ~ayes, {side, 2}};
}

// The parts are numbered in the order of their first lanes.
template <class Group, class Label>
CUPORT_DEVICE coalesced_group labeled_partition(const details::LaneGroup<Group> &parent,
                                                Label label) {
  const unsigned peers = cuport::match_any_sync(parent.get_mask(), label);
  const unsigned leaders = ballot_sync(parent.get_mask(), (peers & lanemask_lt()) == 0);
  return {peers, {__popc(leaders & (peers - 1) & ~peers), __popc(leaders)}};
}
template <class Group>
CUPORT_DEVICE coalesced_group labeled_partition(const details::LaneGroup<Group> &parent,
                                                bool label) {
  return groups::binary_partition(parent, label);
}

template <class Group, class Function, class... Arguments>
CUPORT_DEVICE void invoke_one(const Group &group, Function &&function, Arguments &&...arguments) {
  if (group.thread_rank() == 0)
    function(static_cast<Arguments &&>(arguments)...);
}

template <class Group, class Function, class... Arguments>
CUPORT_DEVICE auto invoke_one_broadcast(const Group &group, Function &&function,
                                        Arguments &&...arguments) ->
    typename std::decay<decltype(function(static_cast<Arguments &&>(arguments)...))>::type {
  typename std::decay<decltype(function(static_cast<Arguments &&>(arguments)...))>::type result{};
  if (group.thread_rank() == 0)
    result = function(static_cast<Arguments &&>(arguments)...);
  return group.shfl(result, 0);
}

#endif

} // namespace groups
} // namespace cuport
}
#endif
#endif
