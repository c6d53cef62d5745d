// Right result: in each kernel only the leader runs atomicAdd, and the others get its value. The
// other lanes pass a variable that they never set; no lane reads those values.
#include <cooperative_groups.h>
namespace cg = cooperative_groups;

extern "C" __global__ void by_warp(int *next, int *slots) {
  int lane = threadIdx.x % 32;
  int first;
  if (lane == 0) first = atomicAdd(next, 32);
  first = __shfl_sync(0xffffffff, first, 0);
  slots[threadIdx.x] = first + lane;
}

extern "C" __global__ void by_tile(int *next, int *slots) {
  auto tile = cg::tiled_partition<32>(cg::this_thread_block());
  int first;
  if (tile.thread_rank() == 0) first = atomicAdd(next, 32);
  first = tile.shfl(first, 0);
  slots[threadIdx.x] = first + tile.thread_rank();
}
