// What hangs or reads wrongly when two warps share a wavefront, beside look-alikes that are safe.
#define FULL 0xffffffffu
#define BARRIER() __syncthreads()

__device__ bool try_lock(int *lock) { return atomicCAS(lock, 0, 1) == 0; }
__device__ int lane_id() { return threadIdx.x & 31; }
__device__ int broadcast(int value) { return __shfl_sync(FULL, value, 0); }

__global__ void locks(int *lock, int *count) {
  for (bool done = false; !done;) {
    if (lane_id() == 0 && atomicExch(lock, 1) == 0) {
      *count += 1;
      atomicExch(lock, 0);
      done = true;
    }
  }
  bool done = false;
  while (!done)
    if (try_lock(lock))
      done = true;
  int held;
  do {
    held = atomicCAS(&lock[threadIdx.x / 32], 0, 1);
  } while (held != 0);
}

__global__ void rows_of_warps(int *lock) {
  if (threadIdx.x == 0)
    while (atomicCAS(lock + threadIdx.y % 2, 0, 1)) {}
}

__global__ void hand_offs(volatile int *ready, const int *needs) {
  __shared__ volatile int turn;
  const int warp = threadIdx.x / 32;
  while (turn != warp) {}
  turn = warp + 1;
  while (ready[needs[warp]] == 0) {}
  ready[warp] = 1;
}

__global__ void safe_loops(int *lock, int *table, volatile int *arrived, volatile int *from_host) {
  const int rank = threadIdx.x;
  if (rank == 0) {
    while (!try_lock(lock)) {}
    atomicAdd((int *)arrived, 1);
    while (*arrived < gridDim.x) {}
  }
  int old = *table, assumed;
  do {
    assumed = old;
    old = atomicCAS(table, assumed, assumed * 2);
  } while (old != assumed);
  int slot = rank;
  while (atomicCAS(table + slot, -1, rank) != -1)
    slot = (slot + 1) % 64;
  while (atomicAdd(lock, 1) < 100) {}
  while (!*from_host) {}
}

__global__ void split(int *out) {
  const int lane = lane_id(), warp = threadIdx.x >> 5;
  if (lane < 16)
    out[0] = __shfl_xor_sync(FULL, out[1], 16);
  else
    out[1] = __shfl_xor_sync(0xffffffff, out[0], 16);
  out[2] = lane % 2 ? broadcast(1) : broadcast(2);
  // Whole warps take each arm; and each arm has its own mask.
  if (warp == 0)
    out[3] = broadcast(1);
  else
    out[3] = broadcast(2);
  if (lane < 16)
    out[4] = __shfl_sync(0x0000ffff, out[4], 0);
  else
    out[4] = __shfl_sync(0xffff0000, out[4], 16);
}

__global__ void barriers(int *out, int count, int padded) {
  int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index < count) {
    BARRIER();
  }
  for (int at = threadIdx.x; at < count; at += blockDim.x)
    __syncthreads();
  // Every thread reaches these.
  for (int at = threadIdx.x; at < (count + blockDim.x - 1) / blockDim.x * blockDim.x; at += blockDim.x)
    __syncthreads();
  if (threadIdx.x == 0)
    out[0] = 0;
  __syncthreads();
  while (__syncthreads_or(out[index]))
    __syncthreads();
  index = blockIdx.x;
  if (index < count)
    __syncthreads();
}

#ifdef __HIP_PLATFORM_AMD__
#define WARP_SIZE 64
#else
#define WARP_SIZE 32
#endif
__global__ void already_wide(int *out) {
  for (int offset = WARP_SIZE / 2; offset > 0; offset /= 2)
    out[0] += __shfl_down_sync(FULL, out[0], offset);
  out[1] = __shfl_sync(FULL, out[1], 0, 64);
  out[2] = __popcll(__ballot_sync(0xffffffffffffffffull, 1));
}
