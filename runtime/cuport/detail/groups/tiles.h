// SPDX-License-Identifier: MIT
// Tiles of a fixed size, for AMD GPUs. One of up to 32 threads is a run of lanes. A wider one may
// span wavefronts, and the hardware has no barrier for part of a block, so it counts arrivals in
// shared memory and passes values through there.
#ifndef CUPORT_GROUPS_TILES_H
#define CUPORT_GROUPS_TILES_H

#include "unsized.h"

#if defined(CUPORT_DEVICE_COMPILER) && defined(CUPORT_AMD)
extern "C++" {
namespace cuport {
namespace groups {
namespace details {

template <unsigned Threads> struct FixedSize {
  static_assert(Threads != 0 && Threads <= 1024 && (Threads & (Threads - 1)) == 0,
                "a tile's size is a power of two up to 1024");

  static constexpr CUPORT_HOST_DEVICE unsigned num_threads() { return Threads; }
  static constexpr CUPORT_HOST_DEVICE unsigned size() { return Threads; }
  static CUPORT_DEVICE unsigned thread_rank() {
    return (Threads <= 32 ? lane_id() : thread_block::thread_rank()) % Threads;
  }
};

template <unsigned Threads>
class NarrowTile : public LaneGroup<NarrowTile<Threads>>, public FixedSize<Threads> {
public:
  using FixedSize<Threads>::num_threads;
  using FixedSize<Threads>::size;
  using FixedSize<Threads>::thread_rank;

  CUPORT_DEVICE explicit NarrowTile(Place place)
      : LaneGroup<NarrowTile>(run_of_lanes(Threads, Threads), place) {}

  template <class Value>
  CUPORT_DEVICE Value shfl(CUPORT_MAYBE_UNSET Value value, CUPORT_MAYBE_UNSET int rank) const {
    return send<detail::Route::by_index>(value, rank);
  }
  template <class Value>
  CUPORT_DEVICE Value shfl_up(CUPORT_MAYBE_UNSET Value value,
                              CUPORT_MAYBE_UNSET unsigned delta) const {
    return send<detail::Route::upward>(value, delta);
  }
  template <class Value>
  CUPORT_DEVICE Value shfl_down(CUPORT_MAYBE_UNSET Value value,
                                CUPORT_MAYBE_UNSET unsigned delta) const {
    return send<detail::Route::downward>(value, delta);
  }
  template <class Value>
  CUPORT_DEVICE Value shfl_xor(CUPORT_MAYBE_UNSET Value value,
                               CUPORT_MAYBE_UNSET unsigned flipped) const {
    return send<detail::Route::butterfly>(value, flipped);
  }

private:
  friend LaneGroup<NarrowTile>;

  template <detail::Route Way, class Value>
  CUPORT_DEVICE Value send(Value value, unsigned operand) const {
    return this_warp::shuffle<Way>(this->get_mask(), value, operand, Threads);
  }
  static CUPORT_DEVICE unsigned by_rank(unsigned, unsigned lanes) {
    return lanes >> (lane_id() & -Threads);
  }
};

template <unsigned Threads> class WideTile : public FixedSize<Threads> {
public:
  CUPORT_DEVICE explicit WideTile(Place place) : place(place) {}

  CUPORT_DEVICE unsigned meta_group_rank() const { return place.rank; }
  CUPORT_DEVICE unsigned meta_group_size() const { return place.among; }

  // The count only grows, so a thread's ticket tells which multiple of the size ends its round.
  static CUPORT_DEVICE void sync() {
    __threadfence_block();
    const unsigned ticket =
        __hip_atomic_fetch_add(arrivals(), 1, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_WORKGROUP);
    const unsigned last = ticket | (Threads - 1);
    syncwarp();
    while (int(__hip_atomic_load(arrivals(), __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_WORKGROUP) -
               last) <= 0)
      __builtin_amdgcn_s_sleep(1);
    __threadfence_block();
  }

  CUPORT_DEVICE int any(int vote) const {
    return fold_warps(any_sync(~0U, vote), Threads / 32, detail::BitOr());
  }
  CUPORT_DEVICE int all(int vote) const { return !any(!vote); }

  // As in CUDA, all threads name the same source.
  template <class Value>
  CUPORT_DEVICE Value shfl(CUPORT_MAYBE_UNSET Value value, CUPORT_MAYBE_UNSET unsigned rank) const {
    value = this_warp::shuffle<detail::Route::by_index>(~0U, value, rank);
    return fold_warps(value, 1, [](Value only, Value) { return only; }, rank % Threads / 32);
  }

  // Combines what the last lanes of some of the tile's warps hold.
  template <class Value, class Combine>
  static CUPORT_DEVICE Value fold_warps(Value value, unsigned warps, Combine combine,
                                        unsigned skipped = 0) {
    const unsigned first = (thread_block::thread_rank() & -Threads) / 32 + skipped;
    return detail::fold_warps(value, first, warps, combine, [] { sync(); });
  }

  // The first barrier lets an earlier tile of this size finish with the count.
  template <class Parent> static CUPORT_DEVICE void prepare(const Parent &parent) {
    parent.sync();
    if (FixedSize<Threads>::thread_rank() == 0)
      *arrivals() = 0;
    parent.sync();
  }

private:
  static CUPORT_DEVICE unsigned *arrivals() {
    __shared__ unsigned counts[1024 / Threads];
    return counts + thread_block::thread_rank() / Threads;
  }

  Place place;
};

template <unsigned Threads>
using Tile =
    typename std::conditional<(Threads > 32), WideTile<Threads>, NarrowTile<Threads>>::type;

template <unsigned Threads, class Parent>
CUPORT_DEVICE void prepare_tile(const NarrowTile<Threads> &, const Parent &) {}
template <unsigned Threads, class Parent>
CUPORT_DEVICE void prepare_tile(const WideTile<Threads> &tile, const Parent &parent) {
  tile.prepare(parent);
}

} // namespace details

// A tile that names its parent converts to one that does not.
template <unsigned Threads, class Parent = void>
class thread_block_tile : public thread_block_tile<Threads, void> {
public:
  using thread_block_tile<Threads, void>::thread_block_tile;
};

template <unsigned Threads> class thread_block_tile<Threads, void> : public details::Tile<Threads> {
public:
  CUPORT_DEVICE explicit thread_block_tile(details::Place place) : details::Tile<Threads>(place) {}
};

template <unsigned Threads, class Parent>
CUPORT_DEVICE thread_block_tile<Threads, Parent> tiled_partition(const Parent &parent) {
  const thread_block_tile<Threads, Parent> tile(
      details::place_of_tile(parent.thread_rank(), parent.size(), Threads));
  details::prepare_tile(tile, parent);
  return tile;
}

CUPORT_DEVICE thread_block_tile<1> this_thread() { return thread_block_tile<1>({0, 1}); }

// Wide tiles bring their own shared memory, so this holds nothing.
template <unsigned MaxBlockSize = 1024> struct block_tile_memory {};

} // namespace groups
} // namespace cuport
}
#endif
#endif
