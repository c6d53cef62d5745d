// Runs each pair of kernels that sweep.h registered on the same operands, and counts the values
// that differ. Operands are drawn afresh in each round, from the suites' edge values and at random.
#include "sweep.h"

#include <array>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <string>

namespace {

using namespace sweep;
using Bits = unsigned long long;

constexpr unsigned rounds = 256;

__device__ const unsigned edges[input_words] = {
#include "edges.inc"
};

struct Mismatch {
  Bits count, native, stand_in;
  unsigned operands[32];
};

__managed__ Mismatch mismatches[most_values];

std::map<std::string, std::array<Kernel, 2>> &pairs() {
  static std::map<std::string, std::array<Kernel, 2>> all;
  return all;
}

struct Random {
  Bits state;
  __device__ Bits operator()() {
    Bits bits = state += 0x9e3779b97f4a7c15ull;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9ull;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebull;
    return bits ^ bits >> 31;
  }
};

// An operand of `width` bits, of which the low `fraction` are a float's fraction.
__device__ Bits draw(Random &random, int width, int fraction, Bits edge, Bits previous) {
  const Bits any = random(), sign = (any & 1) << (width - 1);
  const Bits bias = (1ull << (width - fraction - 2)) - 1;
  const Bits moderate = sign | (bias - 8 + random() % 24) << fraction | any >> (64 - fraction);
  switch (random() % 8) {
  case 0:
    return edge;
  case 1:
    return edge + random() % 5 - 2;
  case 2: // Cancels with the operand before it, or nearly.
    return (previous ^ sign) + random() % 5 - 2;
  case 3: // Few digits, which make exact results and ties.
    return moderate & ~0ull << random() % (fraction + 1);
  case 4:
    return moderate;
  case 5: // A small integer, or a subnormal number.
    return sign | any >> (64 - width + random() % width);
  default:
    return any;
  }
}

// Fills this thread's four operands of each type, laid out as recorded.h reads them.
__global__ void draw_operands(unsigned *in, unsigned round) {
  struct Table {
    int first, width, fraction;
  };
  const Table tables[] = {{0, 32, 23}, {1, 32, 23}, {2, 16, 10},
                          {3, 16, 7},  {4, 64, 52}, {6, 64, 52}};
  Random random{Random{Bits{round} << 32 | (blockIdx.x * block_size + threadIdx.x)}()};
  unsigned *mine = in + blockIdx.x * input_words + threadIdx.x;
  for (const Table &table : tables) {
    Bits previous = 0;
    for (int operand = 0; operand < 4; operand++) {
      const unsigned low = (table.first * 4 + operand) * block_size, high = low + 4 * block_size;
      const unsigned even_thread = random() % (block_size / 2) * 2;
      const Bits edge = edges[low + even_thread] |
                        (table.width == 64 ? Bits{edges[high + even_thread]} << 32 : 0);
      Bits bits = draw(random, table.width, table.fraction, edge, previous);
      if (table.width == 16)
        bits = (bits & 0xffff) | draw(random, 16, table.fraction, edge >> 16, previous >> 16) << 16;
      mine[low] = previous = bits;
      if (table.width == 64)
        mine[high] = bits >> 32;
    }
  }
}

__global__ void compare(const unsigned *in, const Bits *native, const Bits *stand_in,
                        const unsigned *labels) {
  for (unsigned slot = 0; slot < most_values && labels[slot]; slot++) {
    const unsigned at = slot * threads + blockIdx.x * block_size + threadIdx.x;
    Mismatch &mismatch = mismatches[slot];
    if (native[at] == stand_in[at] || atomicAdd(&mismatch.count, 1) > 0)
      continue;
    mismatch.native = native[at];
    mismatch.stand_in = stand_in[at];
    for (unsigned word = 0; word < 32; word++)
      mismatch.operands[word] = in[blockIdx.x * input_words + word * block_size + threadIdx.x];
  }
}

void check(cudaError_t status) {
  if (status != cudaSuccess) {
    std::fprintf(stderr, "stand_ins: %s\n", cudaGetErrorString(status));
    std::exit(2);
  }
}

template <class Value> Value *allocate(size_t count) {
  Value *memory = nullptr;
  check(cudaMalloc(&memory, count * sizeof(Value)));
  return memory;
}

void show(const Mismatch &mismatch, unsigned label) {
  std::printf("  row %u, value %u: %llu differ, such as %llx for %llx, from", label / 100,
              label % 100 - 1, mismatch.count, mismatch.stand_in, mismatch.native);
  for (unsigned word = 0; word < 32; word++)
    std::printf(word % 4 ? ",%x" : " %x", mismatch.operands[word]);
  std::printf("\n");
}

bool agree(const std::string &name, const std::array<Kernel, 2> &kernels) {
  static unsigned *const in = allocate<unsigned>(size_t{blocks} * input_words);
  static unsigned *const labels = allocate<unsigned>(most_values);
  static Bits *const native = allocate<Bits>(size_t{most_values} * threads);
  static Bits *const stand_in = allocate<Bits>(size_t{most_values} * threads);
  std::array<unsigned, most_values> used{};
  check(cudaMemset(labels, 0, sizeof used));
  for (Mismatch &mismatch : mismatches)
    mismatch = {};
  for (unsigned round = 0; round < rounds; round++) {
    draw_operands<<<blocks, block_size>>>(in, round);
    kernels[0]<<<blocks, block_size>>>(in, native, labels);
    kernels[1]<<<blocks, block_size>>>(in, stand_in, labels);
    compare<<<blocks, block_size>>>(in, native, stand_in, labels);
    check(cudaGetLastError());
  }
  check(cudaMemcpy(used.data(), labels, sizeof used, cudaMemcpyDeviceToHost));
  unsigned slots = 0, wrong = 0;
  for (; slots < most_values && used[slots]; slots++)
    if (mismatches[slots].count) {
      show(mismatches[slots], used[slots]);
      wrong++;
    }
  std::printf("%s: %u of %u expressions agree\n", name.c_str(), slots - wrong, slots);
  return slots > 0 && wrong == 0;
}

} // namespace

bool sweep::enter(const char *name, bool stand_in, Kernel kernel) {
  pairs()[name][stand_in] = kernel;
  return true;
}

int main() {
  cudaDeviceProp gpu;
  check(cudaGetDeviceProperties(&gpu, 0));
  std::printf("%s, %u sets of operands for each expression\n", gpu.name, rounds * threads);
  bool all = true;
  for (const auto &[name, kernels] : pairs())
    all &= agree(name, kernels);
  return all ? 0 : 1;
}
