// Members that an initialiser leaves out are zero, however it is written.
#include <vector>

typedef float4 Colour;
#define ORIGIN 1.0f, 2.0f
#define HALF 0.5f
#define ONLY_X(value) float4{value}

struct Particle {
  int id;
  float3 position, speed;
};
struct Brush {
  float4 tint{1.0f};
  int2 size;
  __device__ Brush(int width) : size{width} {}
};

constexpr float4 one{1.0f}, two = {2.0f, 2.0f,};
constexpr int3 named = {.x = 1, .z = 3};
constexpr int2 flat[3] = {1, 2, 3};
constexpr int3 rows[] = {{1}, {2, 3}, {4, 5, 6}};
constexpr int2 grid[2][2] = {1, 2, 3, 4, 5};
constexpr Particle first = {7, 1.0f, 2.0f, 3.0f, {4.0f}}, none = {0};
constexpr int1 single = {5};

template <class Value> constexpr float4 from(Value value) { return float4{value}; }

__device__ float2 unit(bool up) {
  if (up) {
    return {0.0f, 1.0f};
  }
  return {1.0f};
}

__global__ void paint(float4 *out, float level) {
  float4 sum = {0}, cleared[4] = {0};
  Colour grey{HALF}, red{level * 2};
  out[0] = {level};
  out[1] = (float4){sum.x};
  decltype(sum) like{2.0f};
  // These stay.
  const float4 &same{out[0]};
  float4 copy{sum}, empty{}, pair[2] = {sum, make_float4(1, 2, 3, 4)};
  float2 origin = {ORIGIN};
  float plain[4] = {1.0f};
  auto body = [=]() -> float4 { return copy; };
}

std::vector<float4> several{one, two, from(3.0f), from(two), ONLY_X(1.0f)};
