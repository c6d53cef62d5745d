// The runtime's reductions, and shuffles of types that CUDA has none for. CUDA has no twin to
// record, so each result is followed by a row that a plain loop works out; a test holds that the
// two are equal in the record.
#include <cuda_runtime.h>
#include "../../runtime/cuport/reduce.h"
#include "../../runtime/cuport/warp.h"
#include "recorded.h"

#define HELPER static __device__ __forceinline__

// From -63 to 63; whole numbers add exactly in any order.
HELPER int sample(unsigned id) { return int(id * 37 % 127) - 63; }
HELPER int negative(unsigned id) { return sample(id) - 64; }
HELPER int positive(unsigned id) { return sample(id) + 64; }

// A line y = slope * x + offset in two 16-bit halves. Composing lines does not commute.
struct Line {
  unsigned short slope, offset;
};
HELPER Line line(unsigned id) { return {(unsigned short)(id * 2 + 3), (unsigned short)(id * id)}; }
struct Compose {
  __device__ Line operator()(Line f, Line g) const {
    return {(unsigned short)(1u * f.slope * g.slope), (unsigned short)(1u * f.slope * g.offset + f.offset)};
  }
};

struct Expected {
  int sum = 0, least = 1000, greatest = -1000;
  Line composed = {1, 0};
};
template <class Filter> HELPER Expected by_loop(unsigned first, unsigned end, Filter takes) {
  Expected all;
#pragma unroll 1
  for (unsigned id = first; id < end && id < rec::threads(); id++)
    if (takes(id)) {
      all.sum += sample(id);
      if (positive(id) < all.least) all.least = positive(id);
      if (negative(id) > all.greatest) all.greatest = negative(id);
      all.composed = Compose()(all.composed, line(id));
    }
  return all;
}
#define BOTH(result, expected) row = rec::put(out, rec::put(out, row, result), expected)

HELPER void over_warps(unsigned *out, unsigned limit) {
  const unsigned id = rec::id();
  int row = 0;
  if (id >= limit) return;
  const Expected all = by_loop(id & ~31u, (id | 31) + 1, [=](unsigned other) { return other < limit; });
  BOTH(cuport::warp_sum(sample(id)), all.sum);
  BOTH(int(cuport::warp_sum(float(sample(id)))), all.sum);
  BOTH(int(cuport::warp_sum(double(sample(id)))), all.sum);
  BOTH(int(cuport::warp_sum(sample(id) * (1LL << 31)) >> 31), all.sum);
  BOTH(cuport::warp_min(positive(id)), all.least);
  BOTH(int(cuport::warp_max(float(negative(id)))), all.greatest);
  BOTH(cuport::warp_reduce(line(id), Compose()), all.composed);
}
RECORDED(warps_3d, 14, 5, 3, 5) { over_warps(out, 75); }
RECORDED(warps_after_a_bounds_check, 14, 64) { over_warps(out, 53); }

RECORDED(warps_with_masks, 8, 64) {
  const unsigned id = rec::id(), mask = __match_any_sync(~0u, id % 3);
  int row = 0;
  const Expected all = by_loop(id & ~31u, (id | 31) + 1, [=](unsigned other) { return other % 3 == id % 3; });
  BOTH(cuport::warp_sum(sample(id), mask), all.sum);
  BOTH(cuport::warp_min(positive(id), mask), all.least);
  BOTH(cuport::warp_max(negative(id), mask), all.greatest);
  BOTH(cuport::warp_reduce(line(id), Compose(), mask), all.composed);
}

// The calls follow one another with no barrier between them.
HELPER void over_block(unsigned *out) {
  const unsigned id = rec::id();
  int row = 0;
  const int sum = cuport::block_sum(sample(id)), least = cuport::block_min(positive(id));
  const int greatest = cuport::block_max(negative(id));
  const double halves = cuport::block_sum(sample(id) * 0.5);
  const Line composed = cuport::block_reduce(line(id), Compose());
  const Expected all = by_loop(0, 1024, [](unsigned) { return true; });
  BOTH(sum, all.sum);
  BOTH(least, all.least);
  BOTH(greatest, all.greatest);
  BOTH(int(halves * 2), all.sum);
  BOTH(composed, all.composed);
}
RECORDED(block_of_3, 10, 3) { over_block(out); }
RECORDED(block_2d, 10, 13, 11) { over_block(out); }

// Lanes arrive in a branch, some with another address than the rest.
RECORDED(atomic_sums, 2, 80) {
  const unsigned id = rec::id();
  const auto bin = [](unsigned thread) { return thread % 11 == 0 ? 1 : thread % 5 == 2 ? 9 : 0; };
  if (bin(id) != 9) cuport::warp_atomic_add(reinterpret_cast<int *>(out) + bin(id), sample(id));
  if (id < 2) rec::put(out, 1, by_loop(0, 80, [=](unsigned other) { return bin(other) == int(id); }).sum);
}

struct Word {
  char letters[7];
};
RECORDED(shuffle_any_type, 4, 64) {
  const unsigned id = rec::id();
  int row = 0;
  const Word moved = cuport::shfl_xor_sync(~0u, Word{{char(id), 0, 0, 0, 0, 0, char(id + 1)}}, 3);
  BOTH(moved.letters[0] * 256 + moved.letters[6], (id ^ 3) * 257 + 1);
  BOTH(unsigned(cuport::shfl_sync(~0u, in + id, 2) - in), (id & 32) + 2);
}
