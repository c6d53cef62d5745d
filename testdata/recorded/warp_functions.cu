// CUDA's warp functions. Most blocks have 64 threads: two warps that share an AMD wavefront.
#include <cuda_runtime.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <type_traits>
#include "recorded.h"

#define PUT(...) row = rec::put(out, row, __VA_ARGS__)
#define START const unsigned id = rec::id(), lane = id % 32; int row = 0; (void)lane
constexpr unsigned kAll = 0xffffffffu;

// Every route and width, with operands that differ from lane to lane and exceed the warp.
RECORDED(shuffle_routes, 48, 64) {
  START;
#pragma unroll 1
  for (int width = 1; width <= 32; width *= 2)
    for (int operand : {int(rec::u32(in, 0)), int(id * 7 % 5)}) {
      PUT(__shfl_sync(kAll, id, operand, width));
      PUT(__shfl_up_sync(kAll, id, operand, width));
      PUT(__shfl_down_sync(kAll, id, operand, width));
      PUT(__shfl_xor_sync(kAll, id, operand, width));
    }
}

// Constant butterflies take other instructions on AMD.
RECORDED(shuffle_constants, 26, 8, 4, 3) {
  START;
#pragma unroll
  for (int step = 1; step <= 32; step *= 2) {
    PUT(__shfl_xor_sync(kAll, id, step));
    PUT(__shfl_xor_sync(kAll, id, step, 4));
    PUT(__shfl_down_sync(kAll, id, step));
    PUT(__shfl_up_sync(kAll, id, step));
  }
  PUT(__shfl_xor_sync(kAll, id, 7));
  PUT(__shfl_sync(kAll, id, -1, warpSize));
}

struct Proxy {
  const unsigned *own;
  __device__ operator unsigned() const { return *own; }
};
enum Colour { red, green };

RECORDED(shuffle_types, 19, 64) {
  START;
  PUT(__shfl_sync(kAll, rec::f32(in, 0), lane + 1));
  PUT(__shfl_up_sync(kAll, rec::f64(in, 0), 3));
  PUT(__shfl_down_sync(kAll, rec::u64(in, 0), 5));
  PUT(__shfl_xor_sync(kAll, long(rec::u64(in, 1)), 2));
  PUT(__shfl_xor_sync(kAll, (long long)rec::u64(in, 2), 16));
  PUT(__shfl_sync(kAll, short(rec::u32(in, 0)), 30));
  PUT(__shfl_down_sync(kAll, (signed char)(id * 9), 1));
  PUT(__shfl_up_sync(kAll, id % 3 == 0, 1));
  PUT(unsigned(__shfl_xor_sync(kAll, Colour(id % 2), 1)));
  PUT(__shfl_sync(kAll, Proxy{&id}, 4));
  PUT(__shfl_sync(kAll, threadIdx.x, 6));
  PUT(rec::as<unsigned short>(__shfl_down_sync(kAll, rec::as<__half>(rec::halves(in, 0)), 1)));
  PUT(rec::as<unsigned>(__shfl_xor_sync(kAll, rec::as<__half2>(rec::halves(in, 1)), 8)));
  PUT(rec::as<unsigned short>(__shfl_up_sync(kAll, rec::as<__nv_bfloat16>(rec::bfloats(in, 0)), 2)));
  PUT(rec::as<unsigned>(__shfl_sync(kAll, rec::as<__nv_bfloat162>(rec::bfloats(in, 1)), 9)));
  static_assert(std::is_same<decltype(__shfl_sync(kAll, short(), 0)), int>::value, "");
  static_assert(std::is_same<decltype(__shfl_sync(kAll, __half(), 0)), __half>::value, "");
  static_assert(std::is_same<decltype(__shfl_sync(kAll, __nv_bfloat16(), 0)), __nv_bfloat16>::value, "");
}

RECORDED(shuffle_unset_value, 1, 64) {
  unsigned value;
  if (rec::id() % 32 == 0) value = rec::u32(in, 0) + rec::id();
  rec::put(out, 0, __shfl_sync(kAll, value, 0));
}

// The forms without a mask. The toolkit no longer compiles them, so it records what they meant.
#ifdef __HIP__
#define UNMASKED(old, masked, ...) old(__VA_ARGS__)
#else
#define UNMASKED(old, masked, ...) masked(__activemask(), __VA_ARGS__)
#endif
RECORDED(without_masks, 7, 64) {
  START;
  PUT(UNMASKED(__shfl, __shfl_sync, id, 33));
  PUT(UNMASKED(__shfl_up, __shfl_up_sync, id, 2));
  PUT(UNMASKED(__shfl_down, __shfl_down_sync, id, 3, 16));
  PUT(UNMASKED(__shfl_xor, __shfl_xor_sync, id, 5));
  PUT(UNMASKED(__ballot, __ballot_sync, id % 5 == 0));
  PUT(UNMASKED(__any, __any_sync, id == 50));
  PUT(UNMASKED(__all, __all_sync, id != 50));
}

// Everything that takes a mask, for the lanes that are in it.
static __device__ __forceinline__ void collectives(const unsigned *in, unsigned *out, unsigned mask) {
  START;
  const unsigned word = rec::u32(in, 0);
  int same;
  PUT(__ballot_sync(mask, word & 0x100));
  PUT(__any_sync(mask, id == 37) | __all_sync(mask, id != 5) << 1 | __uni_sync(mask, id > 40) << 2);
  PUT(__match_any_sync(mask, id % 3));
  PUT(__match_all_sync(mask, id < 45, &same));
  PUT(same);
  PUT(__reduce_add_sync(mask, word));
  PUT(__reduce_add_sync(mask, 20 - int(id)));
  PUT(__reduce_min_sync(mask, word | 9));
  PUT(__reduce_min_sync(mask, int(id * 2654435761u)));
  PUT(__reduce_max_sync(mask, word / 3));
  PUT(__reduce_max_sync(mask, -1 - int(id)));
  PUT(__reduce_and_sync(mask, ~(1u << id % 29) - id / 32));
  PUT(__reduce_or_sync(mask, 1u << id % 37 % 32));
  PUT(__reduce_xor_sync(mask, word));
}
static __device__ unsigned scattered(unsigned id) { return id < 32 ? 0x9c3a51e6u : 0x40f00d21u; }

// One body for every case keeps the suite small: the block's shape selects the masks.
static __device__ __forceinline__ void masked_case(const unsigned *in, unsigned *out) {
  const unsigned id = rec::id(), lanes = scattered(id);
  const bool inside = lanes >> id % 32 & 1;
  if (blockDim.y == 2 && !inside) return;
  collectives(in, out, blockDim.y == 2 ? lanes : blockDim.y == 4 ? (inside ? lanes : ~lanes) : kAll);
}
RECORDED(whole_warps, 14, 64) { masked_case(in, out); }
RECORDED(short_last_warp, 14, 45) { masked_case(in, out); }
RECORDED(another_mask_in_each_warp, 14, 32, 2) { masked_case(in, out); }
RECORDED(two_masks_in_each_warp, 14, 16, 4) { masked_case(in, out); }

RECORDED(warps_in_different_branches, 3, 128) {
  START;
  if (id / 32 % 3 == 0) {
    PUT(__shfl_down_sync(kAll, id, 4));
    PUT(__ballot_sync(kAll, id % 7 == 0));
    PUT(__reduce_max_sync(kAll, id));
  } else {
    unsigned sum = id;
    for (unsigned round = 0; round < id / 32; round++) sum += __shfl_xor_sync(kAll, sum, 1 << round);
    PUT(sum);
    PUT(__match_any_sync(kAll, id / 5));
    PUT(__all_sync(kAll, id < 70));
  }
}

// Match compares bits: NaNs of one pattern are equal, the two zeros are not.
RECORDED(match_types, 6, 64) {
  START;
  int same;
  PUT(__match_any_sync(kAll, rec::f32(in, 0)));
  PUT(__match_any_sync(kAll, rec::f64(in, 1)));
  PUT(__match_any_sync(kAll, (unsigned long long)(id % 3) << 40));
  PUT(__match_any_sync(kAll, char(id / 3)));
  PUT(__match_all_sync(kAll, rec::as<float>(id < 32 ? 0x7fc00000u : id << 31), &same));
  PUT(__match_all_sync(kAll, (long long)(id > 60) << 33, &same));
}

RECORDED(lanes, 8, 5, 7, 2) {
  START;
  unsigned value;
  asm("mov.u32 %0, %%laneid;" : "=r"(value)); PUT(value);
  asm("mov.u32 %0, %%lanemask_eq;" : "=r"(value)); PUT(value);
  asm("mov.u32 %0, %%lanemask_lt;" : "=r"(value)); PUT(value);
  asm("mov.u32 %0, %%lanemask_le;" : "=r"(value)); PUT(value);
  asm("mov.u32 %0, %%lanemask_gt;" : "=r"(value)); PUT(value);
  asm("mov.u32 %0, %%lanemask_ge;" : "=r"(value)); PUT(value);
  PUT(id / warpSize);
  PUT(__activemask());
}

RECORDED(exchange_in_shared_memory, 1, 96) {
  START;
  __shared__ unsigned cells[96];
  unsigned sum = id;
  for (int step = 16; step > 0; step /= 2) {
    cells[id] = sum;
    __syncwarp();
    sum += cells[id ^ step];
    __syncwarp(kAll);
  }
  PUT(sum);
}
