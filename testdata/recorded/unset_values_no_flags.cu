// Only some lanes set the value that all pass to a shuffle. Compiled with no lenient flag, clang may take the
// others' path for impossible and let every lane add, which shows in the count.
#include <cuda_runtime.h>
#include <cooperative_groups.h>
#include <cub/util_ptx.cuh>
#include <cub/warp/warp_reduce.cuh>
#include <cub/warp/warp_scan.cuh>
#include "recorded.h"
namespace cg = cooperative_groups;

// The threads for which `sets` holds add 1 to the first word, and all pass on what they got.
#define PASSED(name, Type, prepare, sets, ...)                                                     \
  RECORDED(name, 2, 64) {                                                                          \
    const unsigned lane = threadIdx.x % 32;                                                        \
    prepare;                                                                                       \
    Type value;                                                                                    \
    if (sets) value = atomicAdd(out, 1) / 1000 + 7;                                                \
    value = __VA_ARGS__;                                                                           \
    if (lane == 1) out[64 + threadIdx.x] = value;                                                  \
  }
#define TILE(threads) auto group = cg::tiled_partition<threads>(cg::this_thread_block())
#define COALESCED auto group = cg::coalesced_threads()
using Scan = cub::WarpScan<int>;
using Reduce = cub::WarpReduce<int>;
#define ROOM(Class) __shared__ Class::TempStorage room[2]; Class collective(room[threadIdx.x / 32])
struct Add { __device__ int operator()(int left, int right) const { return left + right; } };

PASSED(by_warp, int, , lane == 0, __shfl_sync(~0u, value, 0))
PASSED(by_warp_as_short, short, , lane == 0, __shfl_up_sync(~0u, value, 1))
PASSED(by_tile, int, TILE(32), lane == 0, group.shfl(value, 0))
PASSED(up_a_tile, float, TILE(16), lane == 0, group.shfl_up(value, 1))
PASSED(down_a_tile, double, TILE(32), lane == 2, group.shfl_down(value, 1))
PASSED(across_a_tile, long long, TILE(8), lane == 0, group.shfl_xor(value, 1))
PASSED(by_wide_tile, int, TILE(64), threadIdx.x == 0, group.shfl(value, 0))
PASSED(by_coalesced, int, COALESCED, lane == 0, group.shfl(value, 0))
PASSED(up_coalesced, int, COALESCED, lane == 0, group.shfl_up(value, 1))
PASSED(down_coalesced, int, COALESCED, lane == 2, group.shfl_down(value, 1))
PASSED(by_cub, int, , lane == 0, cub::ShuffleIndex<32>(value, 0, ~0u))
PASSED(up_by_cub, int, , lane == 0, cub::ShuffleUp<32>(value, 1, 0, ~0u))
PASSED(down_by_cub, int, , lane == 2, cub::ShuffleDown<32>(value, 1, 31, ~0u))
PASSED(broadcast, int, ROOM(Scan), lane == 0, collective.Broadcast(value, 0))
PASSED(sum_of_some, int, ROOM(Reduce), lane < 5, __shfl_sync(~0u, collective.Sum(value, 5), 0))
PASSED(reduction_of_some, int, ROOM(Reduce), lane < 5, __shfl_sync(~0u, collective.Reduce(value, Add(), 5), 0))
