// Any comma sends __launch_bounds__ to the runtime's macro; one plain bound stays.
template <int Rows, int Columns> struct Tile {
  static constexpr int size = Rows * Columns;
};
#define BOTH 128, 4
#define BOUNDS(...) __launch_bounds__(__VA_ARGS__)
#define THREADS 256

template <int Blocks> __global__ void __launch_bounds__(THREADS, Blocks) by_template() {}
template __global__ void by_template<2>();
__global__ void __launch_bounds__(Tile<8, 8>::size) template_comma() {}
__global__ void __launch_bounds__(BOTH) comma_in_macro() {}
__global__ void BOUNDS(64, 32, 1) wrapped() {}
__global__ void __launch_bounds__(THREADS) plain() {}

#ifdef __HIP_PLATFORM_AMD__
__global__ void __launch_bounds__(256, 2) tuned_by_hand() {}
#endif
