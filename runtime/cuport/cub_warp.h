// SPDX-License-Identifier: MIT
// The names of CUB that show how wide a warp is, as namespace cuport::cub32. hipCUB takes the
// wavefront's width for these; here they keep 32 lanes. On NVIDIA they are CUB's own, but for the
// small functions that CUB 3 dropped.
#ifndef CUPORT_CUB_WARP_H
#define CUPORT_CUB_WARP_H

#include "warp.h"

#define CUPORT_WARP_THREADS_FOR(architecture) CUPORT_WARP_THREADS
#define CUPORT_LOG_WARP_THREADS_FOR(architecture) CUPORT_LOG_WARP_THREADS
#define CUPORT_NATIVE_WARP_THREADS_FOR(architecture) CUPORT_NATIVE_WARP_THREADS
#define CUPORT_NATIVE_LOG_WARP_THREADS_FOR(architecture) CUPORT_NATIVE_LOG_WARP_THREADS

#ifdef CUPORT_DEVICE_COMPILER
extern "C++" {
#ifdef CUPORT_AMD
#include <hipcub/block/block_exchange.hpp>
#include <hipcub/block/block_load.hpp>
#include <hipcub/block/block_store.hpp>
#include <hipcub/warp/warp_exchange.hpp>
#include <hipcub/warp/warp_load.hpp>
#include <hipcub/warp/warp_merge_sort.hpp>
#include <hipcub/warp/warp_reduce.hpp>
#include <hipcub/warp/warp_scan.hpp>
#include <hipcub/warp/warp_store.hpp>
#else
#include <cub/util_ptx.cuh>
#endif

namespace cuport {
namespace cub32 {

CUPORT_DEVICE unsigned LaneId() { return lane_id(); }
CUPORT_DEVICE unsigned WarpId() { return detail::rank_in_block() / 32; }
CUPORT_DEVICE unsigned LaneMaskLt() { return lanemask_lt(); }
CUPORT_DEVICE unsigned LaneMaskLe() { return lanemask_le(); }
CUPORT_DEVICE unsigned LaneMaskGt() { return lanemask_gt(); }
CUPORT_DEVICE unsigned LaneMaskGe() { return lanemask_ge(); }
CUPORT_DEVICE void WARP_SYNC(unsigned members) { syncwarp(members); }
CUPORT_DEVICE int WARP_ANY(int vote, unsigned members) { return any_sync(members, vote); }
CUPORT_DEVICE int WARP_ALL(int vote, unsigned members) { return all_sync(members, vote); }
CUPORT_DEVICE int WARP_BALLOT(int vote, unsigned members) { return ballot_sync(members, vote); }

#ifdef CUPORT_NVIDIA
using namespace ::cub;
#else

template <int Lanes> struct CheckedWidth {
  static_assert(Lanes <= 32 && (Lanes & (Lanes - 1)) == 0,
                "hipCUB would misplace a wavefront's second warp: use a power of two up to 32, "
                "and pass the number of valid items");
  static constexpr int lanes = Lanes;
};

// The parameters after the width name an architecture or an algorithm; neither changes a result.
template <class Value, int Lanes = 32, int = 0>
class WarpReduce : public hipcub::WarpReduce<Value, CheckedWidth<Lanes>::lanes> {
  using Base = hipcub::WarpReduce<Value, Lanes>;

public:
  using Base::Base;
  using Base::Reduce;
  using Base::Sum;

  // The lanes from `valid` on need not have set their value.
  CUPORT_DEVICE Value Sum(CUPORT_MAYBE_UNSET Value value, CUPORT_MAYBE_UNSET int valid) {
    return Base::Sum(value, valid);
  }
  template <class Combine>
  CUPORT_DEVICE Value Reduce(CUPORT_MAYBE_UNSET Value value, CUPORT_MAYBE_UNSET Combine combine,
                             int valid) {
    return Base::Reduce(value, combine, valid);
  }
};

template <class Value, int Lanes = 32, int = 0>
class WarpScan : public hipcub::WarpScan<Value, CheckedWidth<Lanes>::lanes> {
  using Base = hipcub::WarpScan<Value, Lanes>;

public:
  using Base::Base;

  CUPORT_DEVICE Value Broadcast(CUPORT_MAYBE_UNSET Value value, CUPORT_MAYBE_UNSET unsigned lane) {
    return Base::Broadcast(value, lane);
  }
};

template <class Value, int Items, int Lanes = 32, int = 0, int = 0>
using WarpExchange = hipcub::WarpExchange<Value, Items, Lanes>;
template <class Value, int Items, hipcub::WarpLoadAlgorithm Method = hipcub::WARP_LOAD_DIRECT,
          int Lanes = 32, int = 0>
using WarpLoad = hipcub::WarpLoad<Value, Items, Method, Lanes>;
template <class Value, int Items, hipcub::WarpStoreAlgorithm Method = hipcub::WARP_STORE_DIRECT,
          int Lanes = 32, int = 0>
using WarpStore = hipcub::WarpStore<Value, Items, Method, Lanes>;
template <class Key, int Items, int Lanes = 32, class Value = hipcub::NullType, int = 0>
using WarpMergeSort = hipcub::WarpMergeSort<Key, Items, Lanes, Value>;

// hipCUB's warp transposes want whole wavefronts. Its block transposes give the same items to the
// same threads in a block of any size.
constexpr auto BLOCK_LOAD_WARP_TRANSPOSE = hipcub::BLOCK_LOAD_TRANSPOSE;
constexpr auto BLOCK_LOAD_WARP_TRANSPOSE_TIMESLICED = hipcub::BLOCK_LOAD_TRANSPOSE;
constexpr auto BLOCK_STORE_WARP_TRANSPOSE = hipcub::BLOCK_STORE_TRANSPOSE;
constexpr auto BLOCK_STORE_WARP_TRANSPOSE_TIMESLICED = hipcub::BLOCK_STORE_TRANSPOSE;

// `limits` is nothing, the number of valid items, or that and the value for the others.
template <class Iterator, class Value, int Items, class... Limits>
CUPORT_DEVICE void LoadDirectWarpStriped(int rank, Iterator source, Value (&items)[Items],
                                         Limits... limits) {
  rocprim::block_load_direct_warp_striped<32>(rank, source, items, limits...);
}
template <class Iterator, class Value, int Items, class... Limits>
CUPORT_DEVICE void StoreDirectWarpStriped(int rank, Iterator destination, Value (&items)[Items],
                                          Limits... limits) {
  rocprim::block_store_direct_warp_striped<32>(rank, destination, items, limits...);
}

template <class Value, int DimX, int Items, bool TimeSliced = false, int DimY = 1, int DimZ = 1,
          int = 0>
class BlockExchange : public hipcub::BlockExchange<Value, DimX, Items, TimeSliced, DimY, DimZ> {
public:
  using hipcub::BlockExchange<Value, DimX, Items, TimeSliced, DimY, DimZ>::BlockExchange;

  template <class Output>
  CUPORT_DEVICE void BlockedToWarpStriped(Value (&input)[Items], Output (&output)[Items]) {
    scatter_in_warp(input, output, [](int lane, int item) {
      const int element = lane * Items + item;
      return element % 32 * Items + element / 32;
    });
  }
  template <class Output>
  CUPORT_DEVICE void WarpStripedToBlocked(Value (&input)[Items], Output (&output)[Items]) {
    scatter_in_warp(input, output, [](int lane, int item) { return item * 32 + lane; });
  }
  CUPORT_DEVICE void BlockedToWarpStriped(Value (&items)[Items]) {
    BlockedToWarpStriped(items, items);
  }
  CUPORT_DEVICE void WarpStripedToBlocked(Value (&items)[Items]) {
    WarpStripedToBlocked(items, items);
  }

private:
  template <class Output, class Placement>
  CUPORT_DEVICE void scatter_in_warp(Value (&input)[Items], Output (&output)[Items],
                                     Placement place) {
    int ranks[Items];
    for (int item = 0; item < Items; item++)
      ranks[item] = WarpId() * 32 * Items + place(lane_id(), item);
    this->ScatterToBlocked(input, output, ranks);
  }
};

template <int Lanes, int = 0> CUPORT_HOST_DEVICE unsigned WarpMask(unsigned logical_warp) {
  const bool several = Lanes < 32 && (Lanes & (Lanes - 1)) == 0;
  return ~0U >> (32 - Lanes) << (several ? logical_warp * Lanes : 0);
}

template <int Lanes, class Value>
CUPORT_DEVICE Value ShuffleIndex(CUPORT_MAYBE_UNSET Value value, int source, unsigned members) {
  return this_warp::shuffle<detail::Route::by_index>(members, value, source, Lanes);
}
template <int Lanes, class Value>
CUPORT_DEVICE Value ShuffleUp(CUPORT_MAYBE_UNSET Value value, int offset, int first,
                              unsigned members) {
  const int place = lane_id() % Lanes, source = place - offset;
  return cub32::ShuffleIndex<Lanes>(value, source >= first % Lanes ? source : place, members);
}
template <int Lanes, class Value>
CUPORT_DEVICE Value ShuffleDown(CUPORT_MAYBE_UNSET Value value, int offset, int last,
                                unsigned members) {
  const int place = lane_id() % Lanes, source = place + offset;
  return cub32::ShuffleIndex<Lanes>(value, source <= last % Lanes ? source : place, members);
}

template <int LabelBits, int Lanes = 32> CUPORT_DEVICE unsigned MatchAny(unsigned label) {
  return cuport::match_any_sync(WarpMask<Lanes>(0), label << (32 - LabelBits));
}

#endif

} // namespace cub32
} // namespace cuport
}
#endif
#endif
