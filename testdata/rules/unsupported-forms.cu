#include <cub/cub.cuh>

struct __align__(16) Entry { long long key, value; };
struct Table { Entry *entries; unsigned long long *keys; };

__global__ void swap(Table table, int4 *quads, unsigned __int128 *words, int i) {
  atomicCAS(&table.entries[i], Entry{}, Entry{1, 2});
  atomicExch(quads + i, make_int4(1, 2, 3, 4));
  atomicExch_block(words, words[1]);
  atomicCAS(reinterpret_cast<Entry *>(words), Entry{}, Entry{});
  // These have at most 64 bits.
  atomicCAS(&table.keys[i], 0, 1);
  atomicCAS(&quads[i].x, 0, 1);
  atomicExch((unsigned long long *)quads, 1);
}

constexpr int lanes = 3 * 8;
typedef cub::WarpReduce<float, lanes> Odd;
typedef cub::WarpScan<float, 16> Even;

constexpr int2 tile = {8, 4};
constexpr int area = tile.x * 4;
__global__ void transpose(float *out) {
  __shared__ float cells[2][tile.y];
  out[tile.x] = cells[0][tile.y - 1];
}

#define CREATE(...) cudaEventCreate(__VA_ARGS__)
template <class... Rest> void create(cudaEvent_t *event, Rest... rest) { cudaEventCreate(event, rest...); }
#define PINNED(...) cudaMallocHost(__VA_ARGS__)

void events(cudaEvent_t *event, void **bytes) {
  CREATE(event);
  CREATE(event, cudaEventBlockingSync);
  create(event);
  create(event, cudaEventBlockingSync);
  PINNED(bytes, 4, 0);
}
