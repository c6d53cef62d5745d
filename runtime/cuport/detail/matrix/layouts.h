// SPDX-License-Identifier: MIT
// Which elements of a WMMA matrix a lane holds, and how they get there from memory and back.
//
// A layout gives each of a lane's `count` elements a line (see by_lanes.h) and a place along that
// line. Elements come in runs of `run` neighbours. The lines of sums are those of the left matrix.
#ifndef CUPORT_MATRIX_LAYOUTS_H
#define CUPORT_MATRIX_LAYOUTS_H

#include "../aligned_bytes.h"
#include "units.h"

#if defined(CUPORT_DEVICE_COMPILER) && defined(CUPORT_AMD)
extern "C++" {
namespace cuport {
namespace matrix {

enum class Role { left, right, sums };

// What an H100 does. `Lines` and `Length` count elements, of which a register has `Run`.
template <Role Part, int Lines, int Length, int Run> struct NvidiaLayout {
  static constexpr int count = Lines * Length / 32, run = Run, depth = Length / (4 * Run);
  // How many blocks of 8 lines take turns before the registers move on along the lines.
  static constexpr int turns = Part == Role::sums                ? Lines / 8
                               : Part == Role::left && Lines > 8 ? 2
                                                                 : 1;

  static CUPORT_DEVICE unsigned line(int at) {
    return (at / Run / (turns * depth) * turns + at / Run % turns) * 8 + lane() / 4;
  }
  static CUPORT_DEVICE unsigned place(int at) {
    return (at / Run / turns % depth * 4 + lane() % 4) * Run + at % Run;
  }
};

// Those of units.h, once for each 16 rows.
template <Role Part, int Lines, int Length> struct ArrangedLayout;

template <int Lines> struct ArrangedLayout<Role::left, Lines, 16> {
  static constexpr int count = Lines, run = 8;
  static CUPORT_DEVICE unsigned line(int at) { return at / 16 * 16 + lane() % 16; }
  static CUPORT_DEVICE unsigned place(int at) { return at % 16; }
};

template <int Lines> struct ArrangedLayout<Role::right, Lines, 16> {
  using Words = ArrangedRight<Lines / 8>;
  static constexpr int count = 2 * Words::words, run = Words::run;
  static CUPORT_DEVICE unsigned line(int at) { return Words::column(at / 2); }
  static CUPORT_DEVICE unsigned place(int at) { return 2 * Words::word(at / 2) + at % 2; }
};

template <int Lines, int Length> struct ArrangedLayout<Role::sums, Lines, Length> {
  static constexpr int count = 8, run = 2, per_tile = Length / 2;
  static CUPORT_DEVICE unsigned line(int at) { return at / per_tile * 16 + lane() % 16; }
  static CUPORT_DEVICE unsigned place(int at) { return sum_column(at % per_tile, lane() / 16); }
};

// A matrix in memory. CUDA wants it aligned to 32 bytes, and its stride to 16.
struct Strided {
  unsigned stride;
  bool lines_are_contiguous;

  // Calls move(element, offset in memory, elements) for all that the lane holds.
  template <class Layout, class Move> CUPORT_DEVICE void each_run(Move move) const {
    if (lines_are_contiguous) {
#pragma unroll
      for (int at = 0; at < Layout::count; at += Layout::run)
        move(at, size_t(Layout::line(at)) * stride + Layout::place(at),
             std::integral_constant<int, Layout::run>());
    } else {
#pragma unroll
      for (int at = 0; at < Layout::count; at++)
        move(at, size_t(Layout::place(at)) * stride + Layout::line(at),
             std::integral_constant<int, 1>());
    }
  }

  template <class Layout, class Element>
  CUPORT_DEVICE void load(void *registers, const Element *memory) const {
    each_run<Layout>([=](int at, size_t offset, auto elements) {
      using Run = detail::AlignedBytes<sizeof(Element) * decltype(elements)::value>;
      const Run run = *reinterpret_cast<const Run *>(memory + offset);
      __builtin_memcpy(static_cast<char *>(registers) + at * sizeof(Element), &run, sizeof run);
    });
  }

  template <class Layout, class Element>
  CUPORT_DEVICE void store(Element *memory, const void *registers) const {
    each_run<Layout>([=](int at, size_t offset, auto elements) {
      detail::AlignedBytes<sizeof(Element) * decltype(elements)::value> run;
      __builtin_memcpy(&run, static_cast<const char *>(registers) + at * sizeof(Element),
                       sizeof run);
      *reinterpret_cast<decltype(run) *>(memory + offset) = run;
    });
  }
};

} // namespace matrix
} // namespace cuport
}
#endif
#endif
