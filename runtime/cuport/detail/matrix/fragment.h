// SPDX-License-Identifier: MIT
// What a WMMA fragment holds.
//
// Programs read and write `x` knowing NVIDIA's layout, but changing layout costs more than the
// product itself. So a fragment for the matrix units also carries an arranged copy, and what `x`
// was when that was made. Where the compiler can prove `x` unchanged, the copy is used, and an `x`
// that nobody reads is never computed. Anywhere else `x` is used, and the copy is never computed.
#ifndef CUPORT_MATRIX_FRAGMENT_H
#define CUPORT_MATRIX_FRAGMENT_H

#include "layouts.h"

#if defined(CUPORT_DEVICE_COMPILER) && defined(CUPORT_AMD)
extern "C++" {
namespace cuport {
namespace matrix {

// Of `Count` elements, the first Layout::count matter. NVIDIA repeats them in the rest.
template <class Element, int Count, class Layout> struct Fragment {
  alignas(8) Element x[Count];

  CUPORT_DEVICE void fill(Element value) {
#pragma unroll
    for (int at = 0; at < Count; at++)
      x[at] = value;
  }
  CUPORT_DEVICE void load(const Element *memory, Strided matrix) {
#pragma unroll
    for (int at = 0; at < Count; at += Layout::count)
      matrix.load<Layout>(x + at, memory);
  }
  CUPORT_DEVICE void store(Element *memory, Strided matrix) const {
    matrix.store<Layout>(memory, x);
  }
};

// An element is a half, a bfloat16 or a float. The matrix units sum in floats either way.
template <Role Part, int Lines, int Length, class Element, int Count>
struct FragmentForUnits : Fragment<Element, Count, NvidiaLayout<Part, Lines, Length, 2>> {
  using Plain = Fragment<Element, Count, NvidiaLayout<Part, Lines, Length, 2>>;
  using Layout = ArrangedLayout<Part, Lines, Length>;
  using Word = std::conditional_t<sizeof(Element) == 4, float, unsigned>;
  static constexpr int per_word = 4 / sizeof(Element);
  static constexpr int nvidia_words = Lines * Length / 32 / per_word;

  template <int Words> struct Registers {
    Word words[Words];
  };
  using Nvidia = Registers<nvidia_words>;
  using Arranged = Registers<Layout::count / per_word>;

  CUPORT_DEVICE Nvidia nvidia() const {
    Nvidia registers;
    __builtin_memcpy(&registers, static_cast<const void *>(this->x), sizeof registers);
    return registers;
  }

  CUPORT_DEVICE bool copy_is_current() const {
    const Nvidia now = nvidia();
    bool same = has_copy;
#pragma unroll
    for (int at = 0; at < nvidia_words; at++)
      same &= __builtin_bit_cast(unsigned, now.words[at]) ==
              __builtin_bit_cast(unsigned, copied.words[at]);
    return __builtin_constant_p(same) && same;
  }

  CUPORT_DEVICE void keep_copy(const Arranged &arranged) {
    copy = arranged;
    copied = nvidia();
    has_copy = true;
  }

  // A value that is no constant might differ between the lanes.
  CUPORT_DEVICE void fill(Element value) {
    Plain::fill(value);
    const Word word = nvidia().words[0];
    Arranged arranged;
#pragma unroll
    for (Word &each : arranged.words)
      each = word;
    keep_copy(arranged);
    has_copy = __builtin_constant_p(word);
  }

  CUPORT_DEVICE void load(const Element *memory, Strided matrix) {
    Arranged arranged;
    Plain::load(memory, matrix);
    matrix.load<Layout>(&arranged, memory);
    keep_copy(arranged);
  }

  CUPORT_DEVICE void store(Element *memory, Strided matrix) const {
    if (copy_is_current())
      matrix.store<Layout>(memory, &copy);
    else
      Plain::store(memory, matrix);
  }

  Arranged copy;
  Nvidia copied;
  bool has_copy = false;
};

// One tile of 16 by 16, or two of 16 by 8.
template <class Input, int Columns, class Result, class Left, class Right, class Start>
CUPORT_DEVICE void multiply_on_units(Result &result, const Left &left, const Right &right,
                                     const Start &start) {
  constexpr int tiles = 2 / Columns, per_tile = 4 * Columns;
  auto rows = left.copy;
  auto columns = right.copy;
  float sums[8], nvidia[8];
#pragma unroll
  for (int at = 0; at < 8; at++) {
    sums[at] = matrix::sum_at(start.copy.words, at);
    nvidia[at] = matrix::sum_at(start.nvidia().words, at);
  }
  if (!right.copy_is_current())
    ArrangedRight<Columns>::arrange(right.nvidia().words, columns.words);
#pragma unroll
  for (int tile = 0; tile < tiles; tile++) {
    if (!left.copy_is_current())
      matrix::arrange_left(left.nvidia().words + 4 * tile, rows.words + 8 * tile);
    if (!start.copy_is_current())
      matrix::arrange_sums<Columns>(nvidia + per_tile * tile, sums + per_tile * tile);
    matrix::add_arranged_product<Input, Columns>(rows.words + 8 * tile, columns.words,
                                                 sums + per_tile * tile);
    matrix::restore_sums<Columns>(sums + per_tile * tile, nvidia + per_tile * tile);
  }
  typename Result::Nvidia restored;
  typename Result::Arranged arranged;
  matrix::narrow_sums<8>(nvidia, restored.words);
  matrix::narrow_sums<8>(sums, arranged.words);
  __builtin_memcpy(static_cast<void *>(result.x), &restored, sizeof restored);
  result.keep_copy(arranged);
}

} // namespace matrix
} // namespace cuport
}
#endif
#endif
