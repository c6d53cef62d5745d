// Host code that counts on CUDA's types and nvcc's leniency. It is also run, and must return 0.
#include <cinttypes>
#include <cuda.h>

struct float2;

static int failed(cudaError_t error) { return error != cudaSuccess; }
static int failed(CUresult error) { return error != CUDA_SUCCESS; }

struct Checker {
  int check(CUresult error);
  int check(cudaError_t error);
};
int Checker::check(CUresult error) { return failed(error); }
int Checker::check(cudaError_t error) { return failed(error); }

struct Pool {
  CUdeviceptr base;
  template <class Value> Value get(Value value) { return value; }
};

static int addresses() {
  static float storage[8];
  Pool pool = {(CUdeviceptr)storage};
  CUdeviceptr third = pool.base + 2 * sizeof(float), next = (CUdeviceptr)storage + 4;
  next += 8;
  unsigned long long number = next;
  CUdeviceptr again = number;
  cudaTextureObject_t none = -1;
  return (float *)third != storage + 2 || next - third != 4 || third % 4 != 0 || again != next ||
         static_cast<CUdeviceptr>(number) != next || (none & 0xff) != 0xff || none != -1;
}

static cudaTextureObject_t join(unsigned low, unsigned high) {
  return ((cudaTextureObject_t)low) | ((cudaTextureObject_t)high) << 32;
}

static int bits() {
  CUdeviceptr address = 0x1001;
  CUdeviceptr aligned = (address + 255) & ~255ull;
  address = address / 16 * 16;
  return aligned != (CUdeviceptr)0x1100 || address != (CUdeviceptr)0x1000 || join(5, 7) >> 32 != 7;
}

static int packed(size_t width) {
  size_t slots[3];
  CUdeviceptr *last = (CUdeviceptr *)&slots[2];
  *reinterpret_cast<CUdeviceptr *>(slots) = width;
  ((CUdeviceptr *)slots)[1] = width + 1;
  *last = width;
  *last = *last + 2;
  return slots[0] != width || slots[1] != width + 1 || slots[2] != width + 2;
}

static int forms(int count) {
  register int total = Pool().template get(0);
  int counts[count] = {0};
  for (int i = 0; i < count; i++)
    total += counts[i];
  const int *first = counts;
  total += first <= 0 ? 1 : 0;
  return total + strcmp("%"PRIu32, "%u");
}

int main() {
  return addresses() || bits() || packed(9) || forms(64) || Checker().check(CUDA_SUCCESS) ||
         !Checker().check(CUDA_ERROR_INVALID_VALUE);
}

// Only compiled.
inline __device__ void never_called() { cudaGetLastError(); }
template <class Value> __host__ __device__ Value min(Value a, Value b) { return a < b ? a : b; }
__device__ inline double __shfl_up(double value, unsigned delta, int width = 32) {
  int low = __shfl_up(__double2loint(value), delta, width);
  return __hiloint2double(__shfl_up(__double2hiint(value), delta, width), low);
}
__global__ void idle() {
  __shared__ short least;
  least = min(least, short(saturate(mul24(2, 3))));
  syncthreads();
}
struct Cell {
  int count = 0;
};
#define TWICE(statement) statement; statement
template <class Value> __global__ void rotate(Value *values) {
  __shared__ Value copies[2];
#pragma unroll
  TWICE(copies[threadIdx.x] = values[threadIdx.x]);
  values[threadIdx.x] = copies[1 - threadIdx.x];
}
template __global__ void rotate<Cell>(Cell *);
void never_run(float **pinned, float *host) {
  uint3 blocks = make_uint3(2, 2, 1);
  idle<<<blocks, {8, 4}>>>();
  cudaHostGetDevicePointer(pinned, host, 0);
}
