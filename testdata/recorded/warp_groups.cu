// Cooperative groups. Most blocks have 64 threads: two warps that share an AMD wavefront.
#include <cuda_runtime.h>
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include "recorded.h"
namespace cg = cooperative_groups;

#define PUT(...) row = rec::put(out, row, __VA_ARGS__)
#define START const unsigned id = rec::id(); int row = 0; auto block = cg::this_thread_block(); (void)block
#define HELPER static __device__ __forceinline__

HELPER unsigned packed(dim3 v) { return v.x | v.y << 8 | v.z << 16; }
template <class Group> HELPER unsigned standing(const Group &g) {
  return g.thread_rank() | g.size() << 8 | g.meta_group_rank() << 16 | g.meta_group_size() << 24;
}
// Sums of these round differently in every order.
HELPER float rough(unsigned id) { return rec::as<float>(0x3e000000u + (id * 2654435761u >> 6)); }
// Neither commutative nor associative, so it shows the exact order of the operands.
struct Mix {
  __device__ unsigned operator()(unsigned a, unsigned b) const { return a * 3 + b; }
};
struct Odd {
  char tag;
  double weight;
  short count;
};

RECORDED(block_and_grid, 7, 5, 3, 4) {
  START;
  cg::grid_group grid = cg::this_grid();
  __shared__ unsigned cells[60];
  cells[id] = id;
  block.barrier_wait(block.barrier_arrive());
  PUT(cells[59 - id] | cg::thread_rank(block) << 8 | cg::group_size(block) << 16 | block.size() << 24);
  PUT(packed(block.thread_index()) + (packed(block.group_index()) << 4));
  PUT(packed(block.dim_threads()) + (packed(block.group_dim()) << 4));
  PUT(unsigned(grid.thread_rank() | grid.size() << 8 | grid.num_blocks() << 16 | grid.block_rank() << 24));
  PUT(packed(grid.thread_index()) + (packed(grid.dim_threads()) << 4));
  PUT(packed(grid.block_index()) + (packed(grid.dim_blocks()) << 2) + (packed(grid.group_dim()) << 4));
  PUT(standing(cg::this_thread()));
}

template <class Group> HELPER int exercise(const Group &g, unsigned *out, int row) {
  const unsigned id = rec::id();
  int same;
  PUT(standing(g));
  PUT(g.shfl(id, g.size() / 2) | g.shfl_up(id, 2) << 8 | g.shfl_down(id, 3) << 16);
  PUT(g.ballot(id % 3 == 1));
  PUT(g.any(id == 37) | g.all(id != 5) << 1);
  PUT(g.match_any(id % 5));
  PUT(g.match_all(id < 45, same));
  PUT(same);
  PUT(cg::reduce(g, 30 - int(id), cg::less<int>()));
  PUT(cg::reduce(g, rough(id), cg::plus<float>()));
  PUT(cg::reduce(g, id, Mix()));
  PUT(cg::inclusive_scan(g, rough(id)));
  PUT(cg::exclusive_scan(g, id));
  PUT(cg::inclusive_scan(g, id, Mix()));
  PUT(cg::exclusive_scan(g, -int(id % 11), cg::greater<int>()));
  return row;
}

RECORDED(tile_of_32, 22, 8, 8) {
  START;
  cg::thread_block_tile<32> tile = cg::tiled_partition<32>(block);
  row = exercise(tile, out, row);
  const Odd odd = tile.shfl_xor(Odd{char(id), id * 0.5, short(-id)}, 9);
  PUT(odd.weight);
  PUT(odd.tag + odd.count * 256);
  PUT(cg::reduce(tile, ~(1u << id % 37 % 32), cg::bit_and<unsigned>()));
  PUT(cg::reduce(tile, 1u << id % 35 % 32, cg::bit_or<unsigned>()));
  PUT(cg::reduce(tile, rec::u32(in, 0), cg::bit_xor<unsigned>()));
  PUT(cg::invoke_one_broadcast(tile, [&](unsigned add) { return id / 32 + add; }, 7u));
  cg::invoke_one(tile, [&] { out[row * 64 + id / 32] += 1; });
  cg::reduce_store_async(tile, &out[row * 64 + 2 + id / 32], id + 0, cg::plus<unsigned>());
}

RECORDED(nested_tiles, 15, 64) {
  START;
  auto tile = cg::tiled_partition<4>(cg::tiled_partition<16>(block));
  if (id / 4 % 3 == 1) return;
  row = exercise(tile, out, row);
  PUT(tile.shfl_xor(id, 2));
}

RECORDED(tile_cut_short, 2, 45) {
  START;
  auto tile = cg::tiled_partition<32>(block);
  PUT(standing(tile));
  PUT(cg::reduce(tile, int(id) + 1, cg::less<int>()));
}

// The first warp keeps all its lanes, the second only some.
RECORDED(coalesced, 15, 64) {
  START;
  if (id >= 32 && id % 7 % 3 == 0) return;
  cg::coalesced_group group = cg::coalesced_threads();
  row = exercise(group, out, row);
  PUT(standing(cg::tiled_partition(group, 8)));
}

RECORDED(partitions, 19, 64) {
  START;
  auto tile = cg::tiled_partition<32>(block);
  auto part = cg::labeled_partition(tile, id * id % 7);
  row = exercise(part, out, row);
  PUT(standing(cg::binary_partition(part, id % 3 == 0)));
  PUT(standing(cg::binary_partition(tile, id > 40)));
  PUT(standing(cg::labeled_partition(cg::tiled_partition<8>(block), id % 3 == 0)));
  PUT(standing(cg::labeled_partition(tile, in + id % 3)));
  PUT(cg::tiled_partition(part, 2).ballot(id % 2));
}

HELPER unsigned sum_in_memory(cg::thread_group g, unsigned *cells, unsigned value) {
  cells[g.thread_rank()] = value;
  cg::sync(g);
  unsigned sum = 0;
  for (unsigned rank = 0; rank < g.size(); rank++) sum += cells[rank];
  g.sync();
  return sum | g.thread_rank() << 16 | g.size() << 24;
}

RECORDED(any_group, 4, 76) {
  START;
  __shared__ unsigned cells[76];
  PUT(sum_in_memory(block, cells, id));
  cg::thread_group sixteen = cg::tiled_partition(block, 16);
  PUT(sum_in_memory(sixteen, cells + id / 16 * 16, id));
  PUT(sum_in_memory(cg::tiled_partition(sixteen, 8), cells + id / 8 * 8, id));
  cg::thread_block_tile<4> four = cg::tiled_partition<4>(block);
  PUT(sum_in_memory(four, cells + id / 4 * 4, id));
}

// The two tiles run different numbers of rounds, which a barrier of the block could not serve.
RECORDED(wide_tiles, 9, 256) {
  START;
  __shared__ cg::block_tile_memory<256> scratch;
  __shared__ unsigned cells[256];
  auto tile = cg::tiled_partition<128>(cg::this_thread_block(scratch));
  unsigned value = id;
  for (unsigned round = 0; round <= 2 * tile.meta_group_rank(); round++) {
    cells[id] = value;
    tile.sync();
    value += cells[id ^ 127 >> round];
    tile.sync();
  }
  PUT(value);
  PUT(standing(tile));
  PUT(tile.shfl(id, 77));
  PUT(tile.any(id == 200) | tile.all(id != 70) << 1);
  PUT(cg::reduce(tile, int(id) - 100, cg::plus<int>()));
  PUT(cg::inclusive_scan(tile, id));
  PUT(cg::exclusive_scan(tile, id));
  auto half = cg::tiled_partition<64>(tile);
  PUT(cg::reduce(half, -int(id), cg::greater<int>()));
  PUT(standing(half) ^ standing(cg::tiled_partition<16>(half)) << 4);
}

RECORDED(copies, 2, 64) {
  START;
  __shared__ unsigned words[128];
  words[id] = words[id + 64] = 7;
  block.sync();
  cg::memcpy_async(block, words, in + 300, 50 * sizeof(unsigned));
  cg::wait(block);
  PUT(words[63 - id]);
  auto tile = cg::tiled_partition<32>(block);
  cg::memcpy_async(tile, words + 64 + id / 32 * 32, 20, in + 400 + id / 32, 40);
  cg::wait_prior<0>(tile);
  PUT(words[64 + (id ^ 31)]);
}
