// SPDX-License-Identifier: MIT
// PTX's matrix instructions, with NVIDIA's register layouts: detail/matrix/by_lanes.h has them.
#ifndef CUPORT_PTX_MATRIX_H
#define CUPORT_PTX_MATRIX_H

#include "detail/aligned_bytes.h"
#include "detail/matrix/units.h"
#include "ptx_half.h"
#include "ptx_memory.h"

#ifdef CUPORT_DEVICE_COMPILER
extern "C++" {
namespace cuport {
namespace ptx {

enum class tf32 : unsigned {};
enum class e4m3 : unsigned char {};
enum class e5m2 : unsigned char {};
enum class s4_type {};
enum class u4_type {};

namespace detail {

template <Modifier Shape, bool Saturates, class Sum, class Left, class Right> struct Form {};
template <int Count, bool Transposes> struct Move {};

template <class Type>
constexpr int bits_in =
    std::is_same<Type, s4_type>::value || std::is_same<Type, u4_type>::value ? 4 : 8 * sizeof(Type);

// The registers of an mma's operands. Along the list of shapes, `length` doubles.
template <class Sum, class Input, Modifier... how> struct MmaOperands {
  static constexpr Modifier shape = among<how...>(m8n8k4, m16n8k64);
  static constexpr int row_blocks = shape < m16n8k4 ? 1 : 2;
  static constexpr int length = 4 << (shape - (row_blocks == 1 ? m8n8k4 : m16n8k4));
  using Word = If<std::is_same<Input, double>::value, double, unsigned>;
  static constexpr int depth = length * bits_in<Input> / (4 * bits_in<Word>);

  using Left = Vector<Word, row_blocks * depth>;
  using Right = Vector<Word, depth>;
  using Sums =
      If<std::is_same<Sum, f16>::value, Vector<unsigned, row_blocks>, Vector<Sum, 2 * row_blocks>>;
};

template <Modifier... how>
using Matrices = Vector<unsigned, has<how...>(x4)   ? 4
                                  : has<how...>(x2) ? 2
                                                    : 1>;

#ifdef CUPORT_NVIDIA
#define CUPORT_PTX_MATRIX_NATIVE_WANTED
#include "detail/matrix/native.h"
#undef CUPORT_PTX_MATRIX_NATIVE_WANTED
#else

__host__ __device__ matrix::Half format_of(f16 *);
__host__ __device__ matrix::Bfloat format_of(bf16 *);
__host__ __device__ matrix::Tf32 format_of(tf32 *);
__host__ __device__ matrix::Double format_of(double *);
__host__ __device__ matrix::E4m3 format_of(e4m3 *);
__host__ __device__ matrix::E5m2 format_of(e5m2 *);
__host__ __device__ matrix::Integer<int, 8> format_of(s8_type *);
__host__ __device__ matrix::Integer<unsigned, 8> format_of(u8_type *);
__host__ __device__ matrix::Integer<int, 4> format_of(s4_type *);
__host__ __device__ matrix::Integer<unsigned, 4> format_of(u4_type *);
template <class Type> using FormatOf = decltype(detail::format_of(static_cast<Type *>(nullptr)));

template <class Input, int Columns, class Total>
CUPORT_DEVICE void add_product_on_units(const unsigned *left, const unsigned *right, Total *sums) {
  float wide[4 * Columns];
#pragma unroll
  for (int at = 0; at < 4 * Columns; at++)
    wide[at] = matrix::sum_at(sums, at);
  matrix::add_product_on_units<FormatOf<Input>, Columns>(left, right, wide);
  matrix::narrow_sums<4 * Columns>(wide, sums);
}

template <Modifier Shape, bool Saturates, class Sum, class Left, class Right, class Word,
          class Total>
CUPORT_DEVICE std::enable_if_t<bits_in<Left> != 16>
add_product(Form<Shape, Saturates, Sum, Left, Right>, const Word *left, const Word *right,
            Total *sums) {
  using Sizes = MmaOperands<Sum, Left, Shape>;
  matrix::add_product<FormatOf<Left>, FormatOf<Right>, Sizes::row_blocks, 1, Sizes::depth>(
      left, right, sums, Saturates);
}

// A product that is 8 deep is filled up with zeros.
template <Modifier Shape, class Sum, class Input, class Total>
CUPORT_DEVICE std::enable_if_t<bits_in<Input> == 16>
add_product(Form<Shape, false, Sum, Input, Input>, const unsigned *left, const unsigned *right,
            Total *sums) {
  const bool full = Shape == m16n8k16;
  const unsigned rows[] = {left[0], left[1], full ? left[2] : 0, full ? left[3] : 0};
  const unsigned columns[] = {right[0], full ? right[1] : 0};
  detail::add_product_on_units<Input, 1>(rows, columns, sums);
}

CUPORT_DEVICE void add_wmma_product(const unsigned *left, const unsigned *right, unsigned *sums) {
  detail::add_product_on_units<f16, 2>(left, right, sums);
}

// Where one of a lane's two elements lies. Lane 8m + r knows where row r of matrix m starts.
template <class Unit>
CUPORT_DEVICE Unit *matrix_element(const void *own_row, int which, unsigned row, unsigned column) {
  const unsigned start =
      matrix::from_lane(8 * which + row, unsigned(cuport::cvta_generic_to_shared(own_row)));
  return static_cast<Unit *>(cuport::cvta_shared_to_generic(start + 2 * column));
}

// Calls move(piece of a register, its place in shared memory) for all that the lane holds.
template <int Count, bool Transposes, class Mover>
CUPORT_DEVICE void each_piece(unsigned *words, const void *own_row, Mover move) {
  using Piece = cuport::detail::AlignedBytes<Transposes ? 2 : 4>;
  constexpr int per_word = 4 / sizeof(Piece);
  const unsigned line = matrix::lane() / 4, place = matrix::lane() % 4 * 2;
  matrix::meet();
#pragma unroll
  for (int at = 0; at < Count * per_word; at++)
    move(reinterpret_cast<Piece *>(words)[at],
         *detail::matrix_element<Piece>(own_row, at / per_word, Transposes ? place + at % 2 : line,
                                        Transposes ? line : place));
}

template <int Count, bool Transposes>
CUPORT_DEVICE void load_matrices(Move<Count, Transposes>, unsigned *words, const void *own_row) {
  detail::each_piece<Count, Transposes>(words, own_row,
                                        [](auto &piece, auto &memory) { piece = memory; });
}

template <int Count, bool Transposes>
CUPORT_DEVICE void store_matrices(Move<Count, Transposes>, unsigned *words, void *own_row) {
  detail::each_piece<Count, Transposes>(words, own_row,
                                        [](auto &piece, auto &memory) { memory = piece; });
  matrix::meet();
}

CUPORT_DEVICE unsigned transposed(unsigned word) {
  const unsigned line = matrix::lane() / 4, source = matrix::lane() % 4 * 8 + line / 2;
  const unsigned low = matrix::from_lane(source, word), high = matrix::from_lane(source + 4, word);
  return line % 2 ? low >> 16 | (high & 0xffff0000) : (low & 0xffff) | high << 16;
}

CUPORT_DEVICE unsigned rounded_to_tf32(float value) { return matrix::Tf32::rounded(value); }

#endif

} // namespace detail

template <class Result, class Left, class Right, class Start, Modifier... how>
CUPORT_DEVICE auto mma(typename detail::MmaOperands<Result, Left, how...>::Left left,
                       typename detail::MmaOperands<Result, Left, how...>::Right right,
                       typename detail::MmaOperands<Start, Left, how...>::Sums sums) {
  static_assert(std::is_same<Result, Start>::value, "the sums keep their type");
  using Form = detail::Form<detail::MmaOperands<Result, Left, how...>::shape,
                            has<how...>(satfinite), Result, Left, Right>;
  detail::add_product(Form(), left.values, right.values, sums.values);
  return sums;
}

template <class Result, class Start>
CUPORT_DEVICE Vector<unsigned, 4> wmma_mma(Vector<unsigned, 8> left, Vector<unsigned, 8> right,
                                           Vector<unsigned, 4> sums) {
  detail::add_wmma_product(left.values, right.values, sums.values);
  return sums;
}

template <class Element, Modifier... how>
CUPORT_DEVICE detail::Matrices<how...> ldmatrix(Address row) {
  detail::Matrices<how...> matrices;
  detail::load_matrices(detail::Move<sizeof matrices / 4, has<how...>(trans)>(), matrices.values,
                        detail::pointer<void, how...>(row));
  return matrices;
}

template <class Element, Modifier... how>
CUPORT_DEVICE void stmatrix(Address row, detail::Matrices<how...> matrices) {
  detail::store_matrices(detail::Move<sizeof matrices / 4, has<how...>(trans)>(), matrices.values,
                         detail::pointer<void, how...>(row));
}

template <class Element, Modifier... how>
CUPORT_DEVICE Reg<unsigned> movmatrix(Reg<unsigned> word) {
  return detail::transposed(word.value);
}

template <class Target, class Source> CUPORT_DEVICE Reg<unsigned> tf32_cvt(Reg<float> source) {
  return detail::rounded_to_tf32(source.value);
}

} // namespace ptx
} // namespace cuport
}
#endif
#endif
