// What nvcc accepts and clang does not, and what collides with HIP's own declarations. Each of the
// program's definitions gives another result than HIP's twin would.
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_runtime.h>
#include "recorded.h"

// Complex numbers.
inline __host__ __device__ float2 operator*(const float2 &a, const float2 &b) {
  return make_float2(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}
inline __host__ __device__ void operator*=(float2 &a, float2 b) { a = a * b; }
inline __host__ __device__ void operator*=(float2 &a, float b) { a.x *= b; a.y *= b; }
inline __host__ __device__ float2 operator+(float2 a, float b) { return make_float2(a.x + b, a.y); }
inline __host__ __device__ float2 operator-(float a, float2 b) { return make_float2(a - b.x, -b.y); }
inline __host__ __device__ void operator+=(float2 &a, float b) { a.x += b; }

// Member by member, as HIP's.
inline __host__ __device__ int3 operator*(int3 a, int3 b) {
  return make_int3(a.x * b.x, a.y * b.y, a.z * b.z);
}
inline __host__ __device__ void operator+=(int3 &a, int3 b) {
  a.x += b.x;
  a.y += b.y;
  a.z += b.z;
}

// The fourth member is a tag, which stays.
typedef int4 Tagged;
__device__ void operator-=(Tagged &a, const Tagged &b);
__device__ void operator-=(Tagged &a, const Tagged &b) { a.x -= b.x; a.y -= b.y; a.z -= b.z; }
#define SATURATING(Vector) \
  inline __device__ void operator+=(Vector &a, Vector b) { a.x = a.x + b.x > 255 ? 255 : a.x + b.x; }
SATURATING(uchar2)

RECORDED(operators, 16, 8) {
  int id = rec::id();
  float2 z = make_float2(id, 2), w = make_float2(3, id - 4);
  int row = rec::put(out, 0, z * w);
  row = rec::put(out, row, z + 1);
  row = rec::put(out, row, 2.0 - z);
  z *= w;
  z *= 3;
  z += 5u;
  row = rec::put(out, row, z);
  int3 size = make_int3(id, 2, 3);
  size += size * make_int3(5, id, 7);
  row = rec::put(out, row, size);
  Tagged tagged = make_int4(9, 8, id, 6);
  tagged -= make_int4(1, id, 3, 4);
  row = rec::put(out, row, tagged);
  uchar2 pixel = make_uchar2(40 * id, 1);
  pixel += make_uchar2(100, 100);
  rec::put(out, row, pixel.x * 256 + pixel.y);
}

// Returns the new value, where HIP's returns the old.
__device__ float atomicMax(float *address, float value) {
  int old = atomicMax((int *)address, __float_as_int(value));
  return fmaxf(__int_as_float(old), value);
}
__device__ unsigned __lane_id() { return 100 + threadIdx.x; }
const unsigned MASK1 = 0x0f0f;
#ifndef MASK2
#define MASK2 0x3333
#endif

RECORDED(collisions, 3, 8) {
  int row = rec::put(out, 0, atomicMax((float *)&out[rec::id()], 1.5f + rec::id()));
  row = rec::put(out, row, __lane_id());
  rec::put(out, row, (MASK1 << rec::id()) & MASK2);
}

struct Counter {
  int count;
  __device__ Counter() : count(77) {}
  __host__ __device__ int twice() const;
  int thrice() const;
};
int Counter::twice() const { return 2 * count; }
__device__ int Counter::thrice() const { return 3 * count; }
struct Pair {
  Counter first;
  int second;
};

RECORDED(shared_objects, 5, 8) {
  __shared__ Counter counters[2][4], total;
  __shared__ Pair pair;
  extern __shared__ int sized[8];
  __device__ __shared__ int plain[8];
  int id = rec::id();
  counters[id / 4][id % 4].count = sized[id] = plain[id] = id * id;
  if (id == 3)
    total.count = pair.second = sizeof counters;
  __syncthreads();
  int row = rec::put(out, 0, counters[1 - id / 4][id % 4].twice());
  row = rec::put(out, row, total.thrice());
  row = rec::put(out, row, pair.second);
  row = rec::put(out, row, sized[7 - id]);
  rec::put(out, row, plain[id ^ 1]);
}

template <class Value> __device__ Value halve(Value value) { return value / 2; }
template <> unsigned halve<unsigned>(unsigned value) { return (value + 1) / 2; }
__device__ unsigned flatten(uint3 index, dim3 size) { return index.x + size.x * index.y; }

int read_setting();
int read_setting() { return 1; }
__host__ __device__ int never_on_device() { return read_setting(); }

RECORDED(forms, 6, 4, 2) {
  uint3 index = threadIdx;
  dim3 place = index;
  uint3 size = blockDim;
  auto moved = threadIdx;
  moved.x += 2;
  int row = rec::put(out, 0, flatten(threadIdx, size));
  row = rec::put(out, row, flatten(place, blockDim) + 100 * moved.x);
  row = rec::put(out, row, halve(index.x) + 10 * halve(int(index.x)));
  register int sum = 0;
#pragma unroll
  int step = 1;
#pragma unroll -1
  for (; step < 4; step++)
    sum += step * place.y;
  switch (index.x) {
  case 0:
    int first = sum + 5;
    sum = first * 2;
  case 1:
    sum += 1;
    break;
  }
  row = rec::put(out, row, sum);
  long long wide = (1ll << 32) + sum;
  struct { int low; float real; } narrowed{wide, sum};
  row = rec::put(out, row, narrowed.low);
  rec::put(out, row, narrowed.real);
}

template <class Target, class Source> __device__ Target convert(const Source *source) {
  return static_cast<Target>(source[0]);
}

RECORDED(half_casts, 4, 32) {
  __half narrow = __float2half(rec::f32(in, 0));
  __nv_bfloat16 wide = __float2bfloat16(rec::f32(in, 1));
  int row = rec::put(out, 0, __half2float((__half)wide));
  row = rec::put(out, row, __bfloat162float(__nv_bfloat16(narrow)));
  row = rec::put(out, row, __half2float(convert<__half>(&wide)));
  rec::put(out, row, convert<float>(&narrow));
}
