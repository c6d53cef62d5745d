// SPDX-License-Identifier: MIT
// nvcuda::wmma for a 32-lane warp on AMD. Ported code keeps its spelling, and each lane's part of a
// fragment is what it is on NVIDIA's GPUs since Ampere. Half and bfloat16 run on the matrix units.
#ifndef CUPORT_WMMA_H
#define CUPORT_WMMA_H

#include "bf16.h"
#include "detail/matrix/fragment.h"

#if defined(CUPORT_DEVICE_COMPILER) && defined(CUPORT_NVIDIA)
#include <mma.h>
#elif defined(CUPORT_DEVICE_COMPILER)
extern "C++" {
namespace nvcuda {
namespace wmma {

struct row_major;
struct col_major;
struct matrix_a;
struct matrix_b;
struct accumulator;
namespace precision {
struct tf32;
}
enum layout_t { mem_row_major, mem_col_major };

} // namespace wmma
} // namespace nvcuda

namespace cuport {
namespace matrix {

__host__ __device__ Half format_of(const __half *);
__host__ __device__ Bfloat format_of(const __hip_bfloat16 *);
__host__ __device__ Tf32 format_of(const nvcuda::wmma::precision::tf32 *);
__host__ __device__ Double format_of(const double *);
__host__ __device__ Integer<int, 8> format_of(const signed char *);
__host__ __device__ Integer<unsigned, 8> format_of(const unsigned char *);
template <class Type> using FormatOf = decltype(matrix::format_of(static_cast<Type *>(nullptr)));

template <class Type> struct PerWord : std::integral_constant<int, FormatOf<Type>::count> {};

// NVIDIA computes 8 by 32 as the transpose of 32 by 8, so that A and B change places.
template <class Use, int M, int N, int K, class Type> struct FragmentOf {
  static constexpr bool transposed = M < N, is_a = std::is_same<Use, nvcuda::wmma::matrix_a>::value,
                        is_sums = std::is_same<Use, nvcuda::wmma::accumulator>::value;
  static constexpr Role role = is_sums ? Role::sums : is_a != transposed ? Role::left : Role::right;
  static constexpr int rows = transposed ? N : M, columns = transposed ? M : N;
  static constexpr int lines = role == Role::right ? columns : rows, length = is_sums ? columns : K;
  static constexpr int count =
      !is_sums && std::is_same<Type, __half>::value ? 16 : lines * length / 32;
  static constexpr bool for_units = K == 16 && !std::is_integral<Type>::value;
  static constexpr int run =
      std::conditional_t<is_sums, std::integral_constant<int, 2>, PerWord<Type>>::value;

  using Element =
      std::conditional_t<std::is_same<Type, nvcuda::wmma::precision::tf32>::value, float, Type>;
  using Base = std::conditional_t<for_units, FragmentForUnits<role, lines, length, Element, count>,
                                  Fragment<Element, count, NvidiaLayout<role, lines, length, run>>>;
};

template <class Input, class Shape, class Result, class Left, class Right, class Start>
CUPORT_DEVICE void multiply(std::true_type /*for units*/, Result &result, const Left &left,
                            const Right &right, const Start &start, bool) {
  matrix::multiply_on_units<Input, Shape::columns / 8>(result, left, right, start);
}

template <class Input, class Shape, class Result, class Left, class Right>
CUPORT_DEVICE void multiply(std::false_type, Result &result, const Left &left, const Right &right,
                            Result sums, bool saturates) {
  using Word = typename Input::Word;
  Word rows[sizeof left.x / sizeof(Word)], columns[sizeof right.x / sizeof(Word)];
  __builtin_memcpy(rows, left.x, sizeof rows);
  __builtin_memcpy(columns, right.x, sizeof columns);
  matrix::add_product<Input, Input, Shape::rows / 8, Shape::columns / 8,
                      Shape::length / (4 * Input::count)>(rows, columns, sums.x, saturates);
  result = sums;
}

template <class First, class Second>
CUPORT_DEVICE const First &choose(std::true_type, const First &first, const Second &) {
  return first;
}
template <class First, class Second>
CUPORT_DEVICE const Second &choose(std::false_type, const First &, const Second &second) {
  return second;
}

} // namespace matrix
} // namespace cuport

namespace nvcuda {
namespace wmma {

template <class Use, int M, int N, int K, class Type, class Layout = void>
class fragment : public cuport::matrix::FragmentOf<Use, M, N, K, Type>::Base {
  using Shape = cuport::matrix::FragmentOf<Use, M, N, K, Type>;

public:
  enum { num_elements = Shape::count, num_storage_elements = Shape::count };
  using element_type = Type;
  using storage_element_type = typename Shape::Element;
};

CUPORT_DEVICE float __float_to_tf32(float value) {
  return __builtin_bit_cast(float, cuport::matrix::Tf32::rounded(value));
}

template <class Use, int M, int N, int K, class Type, class Layout>
CUPORT_DEVICE void
fill_fragment(fragment<Use, M, N, K, Type, Layout> &part,
              const typename fragment<Use, M, N, K, Type, Layout>::storage_element_type &value) {
  part.fill(value);
}

template <class Use, int M, int N, int K, class Type, class Layout>
CUPORT_DEVICE void
load_matrix_sync(fragment<Use, M, N, K, Type, Layout> &part,
                 const typename fragment<Use, M, N, K, Type, Layout>::storage_element_type *memory,
                 unsigned stride) {
  static_assert(!std::is_void<Layout>::value, "an accumulator is loaded with a layout");
  cuport::matrix::meet();
  part.load(memory,
            {stride, std::is_same<Use, matrix_a>::value == std::is_same<Layout, row_major>::value});
}

template <int M, int N, int K, class Type>
CUPORT_DEVICE void
load_matrix_sync(fragment<accumulator, M, N, K, Type> &part,
                 const typename fragment<accumulator, M, N, K, Type>::element_type *memory,
                 unsigned stride, layout_t layout) {
  cuport::matrix::meet();
  part.load(memory, {stride, (layout == mem_row_major) == (M >= N)});
}

template <int M, int N, int K, class Type>
CUPORT_DEVICE void
store_matrix_sync(typename fragment<accumulator, M, N, K, Type>::element_type *memory,
                  const fragment<accumulator, M, N, K, Type> &part, unsigned stride,
                  layout_t layout) {
  cuport::matrix::meet();
  part.store(memory, {stride, (layout == mem_row_major) == (M >= N)});
  cuport::matrix::meet();
}

template <int M, int N, int K, class Result, class Input, class LayoutA, class LayoutB, class Start>
CUPORT_DEVICE void mma_sync(fragment<accumulator, M, N, K, Result> &result,
                            const fragment<matrix_a, M, N, K, Input, LayoutA> &first,
                            const fragment<matrix_b, M, N, K, Input, LayoutB> &second,
                            const fragment<accumulator, M, N, K, Start> &start,
                            bool saturates = false) {
  namespace matrix = cuport::matrix;
  using Shape = matrix::FragmentOf<matrix_a, M, N, K, Input>;
  const std::integral_constant<bool, Shape::transposed> transposed;
  matrix::multiply<matrix::FormatOf<Input>, Shape>(
      std::integral_constant<bool, Shape::for_units>(), result,
      matrix::choose(transposed, second, first), matrix::choose(transposed, first, second), start,
      saturates);
}

} // namespace wmma
} // namespace nvcuda
}
#endif
#endif
