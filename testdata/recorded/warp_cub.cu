// The names of CUB that show the warp's width.
#include <cuda_runtime.h>
#include <cub/block/block_exchange.cuh>
#include <cub/block/block_load.cuh>
#include <cub/block/block_store.cuh>
#include <cub/warp/warp_exchange.cuh>
#include <cub/warp/warp_load.cuh>
#include <cub/warp/warp_merge_sort.cuh>
#include <cub/warp/warp_reduce.cuh>
#include <cub/warp/warp_scan.cuh>
#include <cub/warp/warp_store.cuh>
#include "recorded.h"

#define PUT(...) row = rec::put(out, row, __VA_ARGS__)
#define START const int id = rec::id(), warp = id / 32; int row = 0; (void)warp
constexpr unsigned kAll = 0xffffffffu;

struct Before {
  __device__ bool operator()(unsigned a, unsigned b) const { return a < b; }
};

// A reduction's result is defined in its first lane only.
RECORDED(reduce_and_scan, 8, 96) {
  START;
  __shared__ cub::WarpReduce<int>::TempStorage sums[3];
  __shared__ cub::WarpReduce<int, 8>::TempStorage eighths[12];
  __shared__ cub::WarpScan<int>::TempStorage scans[3];
  PUT(cub::WarpReduce<int>(sums[warp]).Sum(id - 40) * (id % 32 == 0));
  PUT(cub::WarpReduce<int>(sums[warp]).Sum(id, 7 + warp) * (id % 32 == 0));
  PUT(cub::WarpReduce<int>(sums[warp]).HeadSegmentedSum(id, id % 9 == 0) * (id % 9 == 0));
  PUT(cub::WarpReduce<int, 8>(eighths[id / 8]).Sum(id) * (id % 8 == 0));
  int prefix, total;
  cub::WarpScan<int>(scans[warp]).InclusiveSum(id, prefix);
  PUT(prefix);
  cub::WarpScan<int>(scans[warp]).ExclusiveSum(id, prefix, total);
  PUT(prefix);
  PUT(total);
  PUT(cub::WarpScan<int>(scans[warp]).Broadcast(id, 3));
}

RECORDED(warp_layouts, 8, 64) {
  START;
  using Load = cub::WarpLoad<unsigned, 2, cub::WARP_LOAD_STRIPED>;
  using Exchange = cub::WarpExchange<unsigned, 2>;
  using Sort = cub::WarpMergeSort<unsigned, 2>;
  using Store = cub::WarpStore<unsigned, 2, cub::WARP_STORE_TRANSPOSE>;
  __shared__ Load::TempStorage loading[2];
  __shared__ Exchange::TempStorage exchanging[2];
  __shared__ Sort::TempStorage sorting[2];
  __shared__ Store::TempStorage storing[2];
  unsigned items[2], moved[2];
  Load(loading[warp]).Load(in + 300 + warp * 64, items);
  PUT(items[0]), PUT(items[1]);
  Exchange(exchanging[warp]).StripedToBlocked(items, moved);
  PUT(moved[0]), PUT(moved[1]);
  Sort(sorting[warp]).Sort(items, Before());
  PUT(items[0]), PUT(items[1]);
  Store(storing[warp]).Store(out + row * 64 + warp * 64, items);
}

// Three warps are a wavefront and a half.
RECORDED(block_layouts, 21, 96) {
  START;
  using Exchange = cub::BlockExchange<unsigned, 96, 3>;
  using Load = cub::BlockLoad<unsigned, 96, 3, cub::BLOCK_LOAD_WARP_TRANSPOSE>;
  using Store = cub::BlockStore<unsigned, 96, 3, cub::BLOCK_STORE_WARP_TRANSPOSE_TIMESLICED>;
  __shared__ Exchange::TempStorage exchanging;
  __shared__ Load::TempStorage loading;
  __shared__ Store::TempStorage storing;
  unsigned items[3];
  cub::LoadDirectWarpStriped(id, in + 200, items);
  for (unsigned item : items) PUT(item);
  Exchange(exchanging).WarpStripedToBlocked(items, items);
  for (unsigned item : items) PUT(item);
  __syncthreads();
  Exchange(exchanging).BlockedToWarpStriped(items, items);
  for (unsigned item : items) PUT(item);
  cub::LoadDirectWarpStriped(id, in + 200, items, 250, 9u);
  for (unsigned item : items) PUT(item);
  Load(loading).Load(in + 200, items);
  for (unsigned item : items) PUT(item);
  cub::StoreDirectWarpStriped(id, out + row * 96, items, 270);
  Store(storing).Store(out + (row + 3) * 96, items);
}

RECORDED(lane_functions, 9, 64) {
  START;
  PUT(CUB_PTX_WARP_THREADS | CUB_PTX_LOG_WARP_THREADS << 8 | CUB_WARP_THREADS(0) << 16 | CUB_LOG_WARP_THREADS(0) << 24);
  PUT(cub::WarpMask<32>(0));
  PUT(cub::WarpMask<8>(id % 32 / 8));
  PUT(cub::ShuffleIndex<32>(id, 5, kAll));
  PUT(cub::ShuffleUp<32>(id, 2, 3, kAll));
  PUT(cub::ShuffleDown<32>(id, 2, 20, kAll));
  PUT(cub::ShuffleUp<8>(id, 1, 0, kAll));
  PUT(cub::ShuffleDown<8>(id, 3, 7, kAll));
  PUT(cub::MatchAny<2>(id * 7));
}

// CUB 3 has dropped these, so the toolkit records what they meant.
#ifdef __HIP__
#define DROPPED(call, meaning) (call)
#else
#define DROPPED(call, meaning) (meaning)
#endif
RECORDED(dropped_functions, 8, 64) {
  START;
  const unsigned below = (1u << id % 32) - 1;
  (void)below;
  PUT(DROPPED(cub::LaneId(), id % 32));
  PUT(DROPPED(cub::WarpId(), warp));
  PUT(DROPPED(cub::LaneMaskLt(), below));
  PUT(DROPPED(cub::LaneMaskLe(), below * 2 + 1));
  PUT(DROPPED(cub::LaneMaskGe(), ~below));
  PUT(DROPPED(cub::LaneMaskGt(), ~below * 2));
  DROPPED(cub::WARP_SYNC(kAll), __syncwarp());
  PUT(DROPPED(cub::WARP_BALLOT(id % 3, kAll), __ballot_sync(kAll, id % 3)));
  PUT(DROPPED(cub::WARP_ANY(id == 9, kAll) + 2 * cub::WARP_ALL(id != 9, kAll),
              __any_sync(kAll, id == 9) + 2 * __all_sync(kAll, id != 9)));
}
