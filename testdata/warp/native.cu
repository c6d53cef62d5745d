// The native forms. No NVIDIA GPU has 64 lanes, so runtime/tests/test_warp.py works out the values.
#include <cuport/groups.h>
#include <cuport/warp.h>
#include "recorded.h"
namespace native = cuport::native;

#define PUT(...) row = rec::put(out, row, __VA_ARGS__)

#if defined(__gfx90a__) || defined(__gfx942__)
static_assert(native::warp_size == 64 && sizeof(native::ballot(1)) == 8, "");
#elif defined(__gfx1100__) || defined(__CUDA_ARCH__)
static_assert(native::warp_size == 32 && sizeof(native::ballot(1)) == 4, "");
#endif

RECORDED(shuffles, 9, 128) {
  const unsigned id = rec::id();
  int row = 0;
  PUT(native::shfl_sync(0xffffffff, id, 40));
  PUT(native::shfl_up_sync(0xffffffff, id, 33));
  PUT(native::shfl_down_sync(-1, id, 32));
  PUT(native::shfl_xor_sync(~0ULL, id, 32));
  PUT(native::shfl(id, 5, 32));
  PUT(native::shfl_up(id, 1));
  PUT(native::shfl_down(id, 1, native::warp_size));
  PUT(native::shfl_xor(id, 16));
  native::syncwarp();
  PUT(native::lane_id());
}

RECORDED(masks, 22, 100) {
  const unsigned id = rec::id();
  int row = 0, same;
  PUT(native::ballot_sync(0xffffffff, id % 3 == 0));
  PUT(native::ballot(id % 3 == 0));
  PUT(native::activemask());
  PUT(native::match_any_sync(0xffffffff, id % 5));
  PUT(native::match_all_sync(0xffffffff, id < 70, &same));
  PUT(native::lanemask_eq());
  PUT(native::lanemask_lt());
  PUT(native::lanemask_le());
  PUT(native::lanemask_gt());
  PUT(native::lanemask_ge());
  PUT(native::ballot_sync(native::match_any_sync(0xffffffff, id / 32), true));
}

RECORDED(folds, 12, 100) {
  const unsigned id = rec::id();
  int row = 0;
  PUT(native::any_sync(0xffffffff, id == 50));
  PUT(native::any(id == 50));
  PUT(native::all_sync(0xffffffff, id != 50));
  PUT(native::all(id != 50));
  PUT(native::uni_sync(0xffffffff, id < 32));
  PUT(native::reduce_add_sync(0xffffffff, id));
  PUT(native::reduce_min_sync(0xffffffff, 40 - int(id)));
  PUT(native::reduce_max_sync(0xffffffff, id));
  PUT(native::reduce_and_sync(0xffffffff, id));
  PUT(native::reduce_or_sync(0xffffffff, id));
  PUT(native::reduce_xor_sync(0xffffffff, id * id));
  PUT(native::reduce_add_sync(native::match_any_sync(0xffffffff, id % 2), id));
}

// Only compiled: the simulator runs one block, and has no cooperative launch.
__global__ void across_the_grid(int *out) {
  auto grid = cuport::groups::this_grid();
  const int &lanes = cuport::warp_size;
  if (grid.is_valid()) grid.barrier_wait(grid.barrier_arrive());
  cuport::groups::sync(grid);
  *out = *(&lanes + *out);
}
