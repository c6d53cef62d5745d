// For suites of operations that a whole warp does together. A 64-lane wavefront holds two warps,
// and of a block's three wavefronts the first runs both, the second its upper warp alone and the
// third its lower.
#ifndef WARP_CASES_H
#define WARP_CASES_H

#include "digest.h"

#define THREE_WAVEFRONTS 192

namespace rec {

RECORDED_HELPER unsigned warp() { return id() / 32; }
RECORDED_HELPER bool warp_works() { return warp() != 2 && warp() != 5; }

RECORDED_HELPER unsigned scrambled(unsigned seed) {
  return Digest::mix(Digest::mix(1, seed), seed);
}

// From -4 to 3. Sums of such products are exact in every format, so the order of adding is free.
RECORDED_HELPER int small(unsigned seed) { return int(scrambled(seed)) >> 29; }

// Folds the words of an array into one row.
template <class Value, int Count>
RECORDED_HELPER void put_all(unsigned *out, int row, const Value (&values)[Count]) {
  unsigned words[(sizeof values + 3) / 4] = {}, hash = out[row * threads() + id()];
  __builtin_memcpy(words, (const void *)values, sizeof values);
#pragma unroll
  for (unsigned word : words)
    hash = Digest::mix(hash, word + 1);
  put(out, row, hash);
}

} // namespace rec

#endif
