// SPDX-License-Identifier: MIT
// A warp's matrix product in NVIDIA's register layout, with shuffles and plain arithmetic.
//
// A "line" is a row of the left matrix or a column of the right one. Each register of the warp
// holds a piece of 8 lines: lane 4g + t has word t of line g. The sums go by blocks of 8 by 8, of
// which that lane has columns 2t and 2t + 1 of row g.
#ifndef CUPORT_MATRIX_BY_LANES_H
#define CUPORT_MATRIX_BY_LANES_H

#include "formats.h"

#if defined(CUPORT_DEVICE_COMPILER) && defined(CUPORT_AMD)
extern "C++" {
namespace cuport {
namespace matrix {

CUPORT_DEVICE unsigned lane() { return detail::Warp<32>::lane(); }

template <class Value> CUPORT_DEVICE Value from_lane(unsigned source, Value value) {
  return detail::Warp<32>::shuffle<detail::Route::by_index>(~0U, value, source);
}

// Orders the memory accesses of the warp's lanes.
CUPORT_DEVICE void meet() { detail::Warp<32>::meet(~0U); }

// `Rows` and `Columns` count blocks of 8, and `Depth` the registers that a line takes. The left
// registers alternate between the two blocks of each 16 rows; the sums run down the blocks first.
template <class Left, class Right, int Rows, int Columns, int Depth, class Word, class Sum>
CUPORT_DEVICE void add_product_by_lanes(const Word *left, const Word *right, Sum *sums) {
  constexpr int paired = Rows > 1 ? 2 : 1;
  const unsigned first_of_row = lane() / 4 * 4, first_of_column = lane() % 4 * 8;
#pragma unroll
  for (int deep = 0; deep < Depth; deep++)
#pragma unroll
    for (unsigned word = 0; word < 4; word++) {
      Word rows[Rows];
#pragma unroll
      for (int row = 0; row < Rows; row++)
        rows[row] = matrix::from_lane(first_of_row + word,
                                      left[(row / paired * Depth + deep) * paired + row % paired]);
#pragma unroll
      for (int at = 0; at < 2 * Columns; at++) {
        const Word column =
            matrix::from_lane(first_of_column + at % 2 * 4 + word, right[at / 2 * Depth + deep]);
#pragma unroll
        for (int row = 0; row < Rows; row++) {
          Sum &sum = sums[(at / 2 * Rows + row) * 2 + at % 2];
          sum = matrix::add_products<Left, Right>(rows[row], column, sum);
        }
      }
    }
}

// Only integers saturate, and only when the whole product is added.
template <class Left, class Right, int Rows, int Columns, int Depth, class Word, class Sum>
CUPORT_DEVICE void add_product(const Word *left, const Word *right, Sum *sums, bool) {
  matrix::add_product_by_lanes<Left, Right, Rows, Columns, Depth>(left, right, sums);
}

template <class Left, class Right, int Rows, int Columns, int Depth>
CUPORT_DEVICE void add_product(const unsigned *left, const unsigned *right, int *sums,
                               bool saturates) {
  int product[2 * Rows * Columns] = {};
  matrix::add_product_by_lanes<Left, Right, Rows, Columns, Depth>(left, right, product);
#pragma unroll
  for (int at = 0; at < 2 * Rows * Columns; at++)
    sums[at] = saturates ? __builtin_elementwise_add_sat(sums[at], product[at])
                         : int(unsigned(sums[at]) + product[at]);
}

} // namespace matrix
} // namespace cuport
}
#endif
#endif
