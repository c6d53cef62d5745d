// options: --launch macro
#define GRID_AND_BLOCK 1, 32
#define START(kernel, ...) kernel<<<1, 64>>>(__VA_ARGS__)
#define CONFIGURED(kernel) kernel<<<1, 64>>>
#define TIMES_THREE times<float, 3>
template <class T, int K> __global__ void times(T *p) { p[threadIdx.x] *= K; }
template <int A, int B> struct Tile { static const int size = A * B; };
template <class T> struct Box { static const int size = 1; };
template <class T> Box<T> operator<<(Box<T> box, int) { return box; }
template Box<int> operator<<<int>(Box<int>, int);
namespace kernels { __global__ void idle() {} }
struct Table { void (*entries[2])(float *); };
void run(float *p, cudaStream_t q, Table *table, int n) {
  kernels::idle<<<1, 1>>>();
  ::kernels::idle << < 1, 1 >> > ();
  times<float, 2><<<dim3(n, 2), 32, 0, q>>>(p);
  times<float, 2> <<< dim3{1, 2}, Tile<4, 8>::size, n >> 2 >>> ( p );
  times<float, 2><<<{1, 2, 3}, Box<Box<Box<int>>>::size>>>(p);
  if (n) table->entries[n & 1]<<<n < 4 ? 1 : 2, 32>>>(p);
  else (*table->entries)<<<1,
                           32>>>(
      p);
  TIMES_THREE<<<1, 32>>>(p);
  kernels::idle<<<GRID_AND_BLOCK>>>();
  START(kernels::idle);
  START((times<float, 4>), p);
  CONFIGURED(kernels::idle)();
}
