// options: --warp native
#define FULL 0xffffffff
constexpr int lanes_per_warp = 32;

__device__ int lane_id() { return threadIdx.x & 0x1f; }
__device__ unsigned vote(bool yes) { return __ballot_sync(FULL, yes); }

__global__ void compact(int *out) {
  __shared__ int partial[32];
  const int lane = lane_id(), warp = threadIdx.x >> 5;
  unsigned mask = __activemask();
  auto wide = __ballot_sync(mask, out[lane]);
  out[warp] = __popc(wide & ((1u << lane) - 1));
  for (int offset = 16; offset > 0; offset /= 2)
    out[0] += __shfl_down_sync(wide, out[0], offset);
  if (wide == FULL && lane == lanes_per_warp - 1)
    partial[warp] = (long long)out[1] >> 32;
}

// No lane logic here.
__global__ void transpose(int *out) { out[threadIdx.x % 32] = threadIdx.x / 32; }

void launch(int *out, int rows) { compact<<<1, rows * lanes_per_warp>>>(out); }
