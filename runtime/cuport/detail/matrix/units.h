// SPDX-License-Identifier: MIT
// A warp's product of 16 rows by 8 or 16 columns, 16 deep, of half or bfloat16 on AMD's matrix
// units. They need another register layout than NVIDIA's, which is called "arranged" here:
//
//   left   Lanes r and r + 16 both hold all of row r.
//   sums   The same two lanes share row r of the result; sum_column tells how.
//   right  As the instruction wants it; ArrangedRight tells how.
//
// On gfx90a and gfx942 the instruction is the one that multiplies 4 by 4 blocks, each within four
// lanes. The larger ones would mix the two warps of a wavefront.
#ifndef CUPORT_MATRIX_UNITS_H
#define CUPORT_MATRIX_UNITS_H

#include "by_lanes.h"

#if defined(CUPORT_DEVICE_COMPILER) && defined(CUPORT_AMD)
#ifndef CUPORT_NO_MATRIX_UNITS
#if defined(__gfx90a__) || defined(__gfx942__) || defined(__gfx950__)
#define CUPORT_MFMA 1
#elif defined(__GFX11__) && __has_builtin(__builtin_amdgcn_wmma_f32_16x16x16_f16_w32)
#define CUPORT_WMMA 1
#endif
#endif

extern "C++" {
namespace cuport {
namespace matrix {

template <class Element, int Count> using Vector = Element __attribute__((ext_vector_type(Count)));

template <class Element, int Count>
CUPORT_DEVICE Vector<Element, Count> as_vector(const void *registers) {
  Vector<Element, Count> vector;
  __builtin_memcpy(&vector, registers, sizeof vector);
  return vector;
}

// One of two registers of the source lane. The choice is the reader's.
template <class Value>
CUPORT_DEVICE Value either_from_lane(unsigned source, bool takes_second, Value first,
                                     Value second) {
  first = matrix::from_lane(source, first);
  second = matrix::from_lane(source, second);
  return takes_second ? second : first;
}

CUPORT_DEVICE unsigned sum_column(unsigned at, unsigned half_of_warp) {
  return at / 2 * 4 + half_of_warp * 2 + at % 2;
}

CUPORT_DEVICE void arrange_left(const unsigned *nvidia, unsigned *arranged) {
#pragma unroll
  for (int word = 0; word < 8; word++)
    arranged[word] = matrix::either_from_lane(lane() % 8 * 4 + word % 4, lane() & 8,
                                              nvidia[word / 4 * 2], nvidia[word / 4 * 2 + 1]);
}

// `Columns` counts blocks of 8.
template <int Columns> CUPORT_DEVICE void arrange_sums(const float *nvidia, float *arranged) {
#pragma unroll
  for (int at = 0; at < 4 * Columns; at++)
    arranged[at] = matrix::either_from_lane(lane() % 8 * 4 + sum_column(at, lane() / 16) % 8 / 2,
                                            lane() & 8, nvidia[at & ~2], nvidia[at | 2]);
}

template <int Columns> CUPORT_DEVICE void restore_sums(const float *arranged, float *nvidia) {
#pragma unroll
  for (int at = 0; at < 4 * Columns; at++)
    nvidia[at] = matrix::either_from_lane(lane() % 2 * 16 + (at & 2) * 4 + lane() / 4, lane() & 2,
                                          arranged[at & ~2], arranged[at | 2]);
}

#ifdef CUPORT_WMMA

// A lane holds a whole column. Where there are only 8, they come twice.
template <int Columns> struct ArrangedRight {
  static constexpr int words = 8, run = 8;
  static CUPORT_DEVICE unsigned column(int) {
    return sum_column(lane() % 16 / 2, lane() % 2) % (8 * Columns);
  }
  static CUPORT_DEVICE unsigned word(int at) { return at; }
  static CUPORT_DEVICE void arrange(const unsigned *nvidia, unsigned *arranged) {
#pragma unroll
    for (int at = 0; at < words; at++)
      arranged[at] = matrix::either_from_lane(column(at) % 8 * 4 + at % 4, column(at) >= 8,
                                              nvidia[at / 4], nvidia[2 * Columns - 2 + at / 4]);
  }
};

CUPORT_DEVICE Vector<float, 8> wmma(Half, const unsigned *rows, const unsigned *columns,
                                    Vector<float, 8> sums) {
  return __builtin_amdgcn_wmma_f32_16x16x16_f16_w32(as_vector<_Float16, 16>(rows),
                                                    as_vector<_Float16, 16>(columns), sums);
}
CUPORT_DEVICE Vector<float, 8> wmma(Bfloat, const unsigned *rows, const unsigned *columns,
                                    Vector<float, 8> sums) {
  return __builtin_amdgcn_wmma_f32_16x16x16_bf16_w32(as_vector<short, 16>(rows),
                                                     as_vector<short, 16>(columns), sums);
}

// The instruction gives each lane part of a column, so it is asked for the transposed product.
template <class Input, int Columns>
CUPORT_DEVICE void add_arranged_product(const unsigned *left, const unsigned *right, float *sums) {
  Vector<float, 8> all = 0;
  __builtin_memcpy(&all, sums, 4 * Columns * sizeof(float));
  all = matrix::wmma(Input(), right, left, all);
  __builtin_memcpy(sums, &all, 4 * Columns * sizeof(float));
}

#else

// For each four sums of its half of the warp, a group of four lanes holds those four columns: one
// to a lane, and a quarter of their depth.
template <int Columns> struct ArrangedRight {
  static constexpr int words = 2 * Columns, run = 4;
  static CUPORT_DEVICE unsigned column(int at) {
    return sum_column(at / 2 * 4 + lane() % 4, lane() / 16);
  }
  static CUPORT_DEVICE unsigned word(int at) { return lane() / 4 % 4 * 2 + at % 2; }
  static CUPORT_DEVICE void arrange(const unsigned *nvidia, unsigned *arranged) {
#pragma unroll
    for (int at = 0; at < words; at++)
      arranged[at] = matrix::either_from_lane(column(at) % 8 * 4 + word(at) % 4, word(at) >= 4,
                                              nvidia[at & ~1], nvidia[at | 1]);
  }
};

// A loop, to keep it small beside each matrix instruction. `row` moves along a word each round.
template <class Input, int Columns>
CUPORT_DEVICE void add_arranged_product_by_lanes(const unsigned *left, const unsigned *right,
                                                 float *sums) {
  Vector<unsigned, 8> row = as_vector<unsigned, 8>(left);
#pragma unroll 1
  for (unsigned word = 0; word < 8; word++, row = row.s12345670)
#pragma unroll
    for (int at = 0; at < 4 * Columns; at++) {
      const unsigned even = right[at / 4 * 2], odd = right[at / 4 * 2 + 1];
      const unsigned column =
          matrix::from_lane((lane() & 16) + word / 2 * 4 + at % 4, word % 2 ? odd : even);
      sums[at] = matrix::add_products<Input, Input>(unsigned(row.s0), column, sums[at]);
    }
}

#ifdef CUPORT_MFMA
// In each 16 lanes, that is 2^2 blocks, all use the columns that block `Quarter` holds.
template <int Quarter>
CUPORT_DEVICE Vector<float, 4> mfma(Half, const unsigned *columns, const unsigned *row,
                                    Vector<float, 4> sums) {
  return __builtin_amdgcn_mfma_f32_4x4x4f16(as_vector<_Float16, 4>(columns),
                                            as_vector<_Float16, 4>(row), sums, 2, Quarter, 0);
}
template <int Quarter>
CUPORT_DEVICE Vector<float, 4> mfma(Bfloat, const unsigned *columns, const unsigned *row,
                                    Vector<float, 4> sums) {
  return __builtin_amdgcn_mfma_f32_4x4x4bf16_1k(as_vector<short, 4>(columns),
                                                as_vector<short, 4>(row), sums, 2, Quarter, 0);
}

// The instruction writes to all 64 lanes, running or not. It would destroy the registers of a warp
// that waits in another branch.
CUPORT_DEVICE bool whole_wavefront_runs() {
  return __builtin_amdgcn_ballot_w64(true) == (detail::threads_in_block() == 32 ? ~0U : ~0ULL);
}
#endif

template <class Input, int Columns>
CUPORT_DEVICE void add_arranged_product(const unsigned *left, const unsigned *right, float *sums) {
#ifdef CUPORT_MFMA
  if (__builtin_expect(whole_wavefront_runs(), true)) {
#pragma unroll
    for (int block = 0; block < Columns; block++) {
      Vector<float, 4> four = {sums[4 * block], sums[4 * block + 1], sums[4 * block + 2],
                               sums[4 * block + 3]};
      four = matrix::mfma<0>(Input(), right + 2 * block, left, four);
      four = matrix::mfma<1>(Input(), right + 2 * block, left + 2, four);
      four = matrix::mfma<2>(Input(), right + 2 * block, left + 4, four);
      four = matrix::mfma<3>(Input(), right + 2 * block, left + 6, four);
#pragma unroll
      for (int at = 0; at < 4; at++)
        sums[4 * block + at] = four[at];
    }
    return;
  }
#endif
  matrix::add_arranged_product_by_lanes<Input, Columns>(left, right, sums);
}

#endif

// The same for operands in NVIDIA's layout. Only the product changes layout, not the old sums.
template <class Input, int Columns>
CUPORT_DEVICE void add_product_on_units(const unsigned *left, const unsigned *right, float *sums) {
  unsigned rows[8], columns[ArrangedRight<Columns>::words];
  float arranged[4 * Columns] = {}, product[4 * Columns];
  matrix::arrange_left(left, rows);
  ArrangedRight<Columns>::arrange(right, columns);
  matrix::add_arranged_product<Input, Columns>(rows, columns, arranged);
  matrix::restore_sums<Columns>(arranged, product);
#pragma unroll
  for (int at = 0; at < 4 * Columns; at++)
    sums[at] += product[at];
}

} // namespace matrix
} // namespace cuport
}
#undef CUPORT_MFMA
#undef CUPORT_WMMA
#endif
#endif
