// SPDX-License-Identifier: MIT
// CUDA's functions for dynamic programming: the least or greatest of two or three values, after a
// wrapping sum (viadd), with a floor of zero (_relu) or with who won (vib). They take a whole word
// or two half-words, and work on the host too.
#ifndef CUPORT_DPX_H
#define CUPORT_DPX_H

#include "simd.h"

#ifdef CUPORT_DEVICE_COMPILER
extern "C++" {
namespace cuport {

#ifdef CUPORT_STAND_INS
namespace stand_in {

template <bool greatest, class Value> CUPORT_HOST_DEVICE bool wins(Value left, Value right) {
  return greatest ? left >= right : left <= right;
}

template <class Lane> struct WholeWord {
  typedef Lane Word;
  template <bool greatest> static CUPORT_HOST_DEVICE Word pick(Word left, Word right) {
    return wins<greatest>(left, right) ? left : right;
  }
  static CUPORT_HOST_DEVICE Word add(Word left, Word right) {
    return Word(unsigned(left) + unsigned(right));
  }
};

template <class Lane> struct HalfWords {
  typedef unsigned Word;
  template <bool greatest> static CUPORT_HOST_DEVICE Word pick(Word first, Word second) {
    return lanewise<Lane>(first, second, [](int left, int right) {
      return WholeWord<int>::pick<greatest>(left, right);
    });
  }
  static CUPORT_HOST_DEVICE Word add(Word first, Word second) {
    return lanewise<Lane>(first, second, [](int left, int right) { return left + right; });
  }
};

} // namespace stand_in
#endif

#define CUPORT_OF_THREE(name, Word, ...)                                                           \
  CUPORT_DEFINE(CUPORT_HOST_DEVICE Word, name, (Word first, Word second, Word third), __VA_ARGS__)
#define CUPORT_PICKS(side, greatest, suffix, Word, Shape)                                          \
  CUPORT_OF_THREE(                                                                                 \
      vi##side##3_##suffix, Word,                                                                  \
      stand_in::Shape::pick<greatest>(stand_in::Shape::pick<greatest>(first, second), third))      \
  CUPORT_OF_THREE(viadd##side##_##suffix, Word,                                                    \
                  stand_in::Shape::pick<greatest>(stand_in::Shape::add(first, second), third))
#define CUPORT_RELUS(side, suffix, Word, Shape)                                                    \
  CUPORT_OF_THREE(vi##side##3_##suffix##_relu, Word,                                               \
                  stand_in::Shape::pick<true>(vi##side##3_##suffix(first, second, third), 0))      \
  CUPORT_OF_THREE(viadd##side##_##suffix##_relu, Word,                                             \
                  stand_in::Shape::pick<true>(viadd##side##_##suffix(first, second, third), 0))    \
  CUPORT_DEFINE(CUPORT_HOST_DEVICE Word, vi##side##_##suffix##_relu, (Word first, Word second),    \
                vi##side##3_##suffix##_relu(first, second, second))
#define CUPORT_WINNER(name, greatest, Word)                                                        \
  CUPORT_DEFINE(CUPORT_HOST_DEVICE Word, name, (Word first, Word second, bool *won),               \
                (*won = stand_in::wins<greatest>(first, second)) ? first : second)
#define CUPORT_WINNERS(name, greatest, Lane)                                                       \
  CUPORT_DEFINE(CUPORT_HOST_DEVICE unsigned, name,                                                 \
                (unsigned first, unsigned second, bool *high_won, bool *low_won),                  \
                *high_won = stand_in::wins<greatest>(Lane(first >> 16), Lane(second >> 16)),       \
                *low_won = stand_in::wins<greatest, Lane>(first, second),                          \
                stand_in::HalfWords<Lane>::pick<greatest>(first, second))
#define CUPORT_DPX(side, greatest)                                                                 \
  CUPORT_PICKS(side, greatest, s32, int, WholeWord<int>)                                           \
  CUPORT_PICKS(side, greatest, u32, unsigned, WholeWord<unsigned>)                                 \
  CUPORT_PICKS(side, greatest, s16x2, unsigned, HalfWords<short>)                                  \
  CUPORT_PICKS(side, greatest, u16x2, unsigned, HalfWords<unsigned short>)                         \
  CUPORT_RELUS(side, s32, int, WholeWord<int>)                                                     \
  CUPORT_RELUS(side, s16x2, unsigned, HalfWords<short>)                                            \
  CUPORT_WINNER(vib##side##_s32, greatest, int)                                                    \
  CUPORT_WINNER(vib##side##_u32, greatest, unsigned)                                               \
  CUPORT_WINNERS(vib##side##_s16x2, greatest, short)                                               \
  CUPORT_WINNERS(vib##side##_u16x2, greatest, stand_in::Bits<short>)

CUPORT_DPX(max, true)
CUPORT_DPX(min, false)

#undef CUPORT_DPX
#undef CUPORT_WINNERS
#undef CUPORT_WINNER
#undef CUPORT_RELUS
#undef CUPORT_PICKS
#undef CUPORT_OF_THREE

} // namespace cuport
}
#endif

#endif
