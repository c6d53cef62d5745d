// One value in braces, where only the compiler knows whether the type is a vector.
template <class T> constexpr T unit() { return T{1}; }
template <class T> constexpr T through(T) { return unit<T>(); }
template <class T> constexpr T only_scalars() { return T{1}; }

template <typename T> struct Cell {
  T value{2};
  constexpr T three() const;
};
template <typename T> constexpr T Cell<T>::three() const { return {3}; }

template <class T> struct Wide { typedef int4 type; };
template <> struct Wide<double> { typedef int2 type; };
template <> struct Wide<char> { typedef int type; };
template <class T> constexpr auto four() {
  using V = typename Wide<T>::type;
  typename Wide<T>::type nothing = {0};
  return V{4};
}
template <class T> constexpr auto five() { return typename Wide<T>::type{5}; }

template <class T, int N> struct Stamped;
#define STAMP(T) template <> struct Stamped<T, 2> { typedef T##2 stamp; };
STAMP(int)
template <class T> using Pair = typename Stamped<T, 2>::stamp;
template <class T> constexpr auto six() {
  Pair<T> zero = {0}, first{6};
  return first;
}
template <class T = int2> constexpr T seven() { return {7}; }

#ifdef SCALAR
typedef int Chosen;
#else
typedef int4 Chosen;
#endif

template <class T> __global__ void clear(T *out, T seed) {
  T sum = {0}, parts[2] = {0}, zero{0}, copy{seed};
  out[threadIdx.x] = {6};
}
void run(float2 *out) { clear<<<1, 1>>>(out, out[0]); }

template <class... Values> constexpr int4 packed(Values... values) { return int4{values...}; }

#define ONE(T) T{1}

__device__ int4 direct = unit<int4>(), deduced = through(int4{}), member = Cell<int4>().value;
__device__ int4 outside = Cell<int4>().three(), by_trait = four<float>(), chosen = Chosen{7};
__device__ int2 narrow = five<double>(), stamped = six<int>(), aliased = Pair<int>{1};
__device__ int2 defaulted = seven();
__device__ int scalar = unit<int>() + four<char>() + only_scalars<int>();
__device__ int4 one_packed = packed(8), two_packed = packed(8, 9), by_macro = ONE(int4);
__device__ int4 noted = {1 /* #1 */};
__device__ int4 branched{
#ifdef SCALAR
    1, 2, 3, 4,
#else
    5,
#endif
};
__device__ int2 listed[] = {
#ifdef SCALAR
    {1},
#endif
    {2}, {3, 4}};
