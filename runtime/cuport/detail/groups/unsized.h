// SPDX-License-Identifier: MIT
// The cooperative groups whose size is not part of their type, for AMD GPUs. A thread_group is a
// kind and, for lanes of one 32-lane warp, their mask. The other groups derive from it, so that
// they can be passed as one, and hide its members with forms that need no dispatch.
#ifndef CUPORT_GROUPS_BASE_H
#define CUPORT_GROUPS_BASE_H

#include "../../warp.h"

#if defined(CUPORT_DEVICE_COMPILER) && defined(CUPORT_AMD)
extern "C++" {
namespace cuport {
namespace groups {
namespace details {

// The numbers are those of CUDA's get_type().
enum class Kind : unsigned { of_lanes = 1, of_grid = 3, of_block = 4 };

// Where a group stands among those that its parent was divided into.
struct Place {
  unsigned rank, among;
};

CUPORT_DEVICE Place place_of_tile(unsigned parent_rank, unsigned parent_size, unsigned tile_size) {
  return {parent_rank / tile_size, (parent_size + tile_size - 1) / tile_size};
}

// The first `present` lanes of this lane's aligned run of `span`.
CUPORT_DEVICE unsigned run_of_lanes(unsigned span, unsigned present) {
  return ~0U >> (32 - present) << (lane_id() & -span);
}

// The lane of the member with this rank, or 31 if there are not so many.
CUPORT_DEVICE unsigned lane_of_rank(unsigned members, unsigned rank) {
  unsigned lane = 0;
  for (unsigned step = 16; step != 0; step /= 2)
    if (__popc(members & ~(~0U << (lane + step))) <= rank)
      lane += step;
  return lane;
}

} // namespace details

class thread_group {
public:
  CUPORT_DEVICE explicit thread_group(details::Kind kind, unsigned members = 0)
      : kind(kind), members(members) {}

  CUPORT_DEVICE unsigned long long num_threads() const;
  CUPORT_DEVICE unsigned long long size() const { return num_threads(); }
  CUPORT_DEVICE unsigned long long thread_rank() const;
  CUPORT_DEVICE void sync() const;
  CUPORT_DEVICE unsigned get_type() const { return unsigned(kind); }
  CUPORT_DEVICE unsigned get_mask() const { return members; }

private:
  details::Kind kind;
  unsigned members;
};

class thread_block : public thread_group {
public:
  struct arrival_token {};

  CUPORT_DEVICE thread_block() : thread_group(details::Kind::of_block) {}

  static CUPORT_DEVICE unsigned num_threads() { return detail::threads_in_block(); }
  static CUPORT_DEVICE unsigned size() { return num_threads(); }
  static CUPORT_DEVICE unsigned thread_rank() { return detail::rank_in_block(); }
  static CUPORT_DEVICE dim3 thread_index() { return {threadIdx.x, threadIdx.y, threadIdx.z}; }
  static CUPORT_DEVICE dim3 group_index() { return {blockIdx.x, blockIdx.y, blockIdx.z}; }
  static CUPORT_DEVICE dim3 dim_threads() { return {blockDim.x, blockDim.y, blockDim.z}; }
  static CUPORT_DEVICE dim3 group_dim() { return dim_threads(); }
  static CUPORT_DEVICE void sync() { __syncthreads(); }
  static CUPORT_DEVICE arrival_token barrier_arrive() { return {}; }
  static CUPORT_DEVICE void barrier_wait(arrival_token &&) { sync(); }
};

class grid_group : public thread_group {
public:
  using arrival_token = unsigned;

  CUPORT_DEVICE grid_group() : thread_group(details::Kind::of_grid) {}

  static CUPORT_DEVICE unsigned long long num_blocks() {
    return 1ULL * gridDim.x * gridDim.y * gridDim.z;
  }
  static CUPORT_DEVICE unsigned long long block_rank() {
    return (1ULL * blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  }
  static CUPORT_DEVICE unsigned long long num_threads() {
    return num_blocks() * thread_block::size();
  }
  static CUPORT_DEVICE unsigned long long size() { return num_threads(); }
  static CUPORT_DEVICE unsigned long long thread_rank() {
    return block_rank() * thread_block::size() + thread_block::thread_rank();
  }
  static CUPORT_DEVICE dim3 block_index() { return thread_block::group_index(); }
  static CUPORT_DEVICE dim3 dim_blocks() { return {gridDim.x, gridDim.y, gridDim.z}; }
  static CUPORT_DEVICE dim3 group_dim() { return dim_blocks(); }
  static CUPORT_DEVICE dim3 dim_threads() {
    return {gridDim.x * blockDim.x, gridDim.y * blockDim.y, gridDim.z * blockDim.z};
  }
  static CUPORT_DEVICE dim3 thread_index() {
    return {blockIdx.x * blockDim.x + threadIdx.x, blockIdx.y * blockDim.y + threadIdx.y,
            blockIdx.z * blockDim.z + threadIdx.z};
  }

  // ROCm's own grid barrier, which a cooperative launch sets up.
  static CUPORT_DEVICE bool is_valid() { return __ockl_grid_is_valid(); }
  static CUPORT_DEVICE void sync() { __ockl_grid_sync(); }
  static CUPORT_DEVICE arrival_token barrier_arrive() { return 0; }
  static CUPORT_DEVICE void barrier_wait(arrival_token &&) { sync(); }
};

namespace details {

// What coalesced groups and tiles share. Their masks count members, not lanes: `Group::by_rank`
// converts.
template <class Group> class LaneGroup : public thread_group {
public:
  CUPORT_DEVICE LaneGroup(unsigned members, Place place)
      : thread_group(Kind::of_lanes, members), place(place) {}

  CUPORT_DEVICE unsigned meta_group_rank() const { return place.rank; }
  CUPORT_DEVICE unsigned meta_group_size() const { return place.among; }
  static CUPORT_DEVICE void sync() { syncwarp(); }

  CUPORT_DEVICE int any(int vote) const { return any_sync(get_mask(), vote); }
  CUPORT_DEVICE int all(int vote) const { return ballot_sync(get_mask(), vote) == get_mask(); }
  CUPORT_DEVICE unsigned ballot(int vote) const { return ranks(ballot_sync(get_mask(), vote)); }
  template <class Value> CUPORT_DEVICE unsigned match_any(Value value) const {
    return ranks(cuport::match_any_sync(get_mask(), value));
  }
  template <class Value> CUPORT_DEVICE unsigned match_all(Value value, int &matched) const {
    return ranks(cuport::match_all_sync(get_mask(), value, &matched));
  }

private:
  CUPORT_DEVICE unsigned ranks(unsigned lanes) const { return Group::by_rank(get_mask(), lanes); }

  Place place;
};

} // namespace details

class coalesced_group : public details::LaneGroup<coalesced_group> {
public:
  using LaneGroup::LaneGroup;

  CUPORT_DEVICE unsigned num_threads() const { return __popc(get_mask()); }
  CUPORT_DEVICE unsigned size() const { return num_threads(); }
  CUPORT_DEVICE unsigned thread_rank() const { return __popc(get_mask() & lanemask_lt()); }

  template <class Value>
  CUPORT_DEVICE Value shfl(CUPORT_MAYBE_UNSET Value value, CUPORT_MAYBE_UNSET int rank) const {
    const unsigned lane = details::lane_of_rank(get_mask(), rank & 31);
    return this_warp::shuffle<detail::Route::by_index>(get_mask(), value, lane);
  }
  template <class Value>
  CUPORT_DEVICE Value shfl_up(CUPORT_MAYBE_UNSET Value value,
                              CUPORT_MAYBE_UNSET unsigned delta) const {
    return shfl(value, thread_rank() - (delta <= thread_rank() ? delta : 0));
  }
  template <class Value>
  CUPORT_DEVICE Value shfl_down(CUPORT_MAYBE_UNSET Value value,
                                CUPORT_MAYBE_UNSET unsigned delta) const {
    return shfl(value, thread_rank() + (delta < size() - thread_rank() ? delta : 0));
  }

private:
  friend LaneGroup;

  static CUPORT_DEVICE unsigned by_rank(unsigned members, unsigned lanes) {
    if (members == ~0U)
      return lanes;
    unsigned ranks = 0;
    for (; lanes != 0; lanes &= lanes - 1)
      ranks |= 1U << __popc(members & (lanes - 1) & ~lanes);
    return ranks;
  }
};

CUPORT_DEVICE unsigned long long thread_group::num_threads() const {
  return kind == details::Kind::of_grid    ? grid_group::size()
         : kind == details::Kind::of_block ? thread_block::size()
                                           : __popc(members);
}

CUPORT_DEVICE unsigned long long thread_group::thread_rank() const {
  return kind == details::Kind::of_grid    ? grid_group::thread_rank()
         : kind == details::Kind::of_block ? thread_block::thread_rank()
                                           : __popc(members & lanemask_lt());
}

CUPORT_DEVICE void thread_group::sync() const {
  if (kind == details::Kind::of_grid)
    grid_group::sync();
  else if (kind == details::Kind::of_block)
    thread_block::sync();
  else
    syncwarp(members);
}

} // namespace groups
} // namespace cuport
}
#endif
#endif
