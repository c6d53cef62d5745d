// For suites of many pure functions. A DIGESTED kernel's body runs on all 512 sets of operands, and
// each `put(values...)` in it folds its values into one row, so that the record stays small.
// runtime/tests/stand_ins.py runs the same bodies and compares value by value.
#ifndef DIGEST_H
#define DIGEST_H

#include "recorded.h"

namespace rec {

// A suite overloads this for half types, as their NaNs differ between the vendors too.
struct Canonical {};
template <class Value> RECORDED_HELPER Value canonical(Canonical, Value value) { return value; }

template <class Value> RECORDED_HELPER unsigned long long bits_of(Value value) {
  auto plain = one_nan(canonical(Canonical(), value));
  static_assert(sizeof plain <= 8, "too wide");
  unsigned long long bits = 0;
  __builtin_memcpy(&bits, &plain, sizeof plain);
  return bits;
}

struct Digest {
  unsigned *word;

  template <class... Values> RECORDED_HELPER void operator()(Values... values) {
    const unsigned long long all[] = {bits_of(values)...};
    unsigned hash = *word;
#pragma unroll
    for (unsigned long long bits : all)
      hash = mix(mix(hash, bits), bits >> 32);
    *word = hash;
    word += threads();
  }

  static RECORDED_HELPER unsigned mix(unsigned hash, unsigned bits) {
    hash = (hash ^ bits) * 0x9e3779b1u;
    return hash << 13 | hash >> 19;
  }
};

} // namespace rec

#ifndef DIGESTED
// `rows` is the number of calls of `put`.
#define DIGESTED(name, rows)                                                                       \
  RECORDED_HELPER void name##_body(const unsigned *in, rec::Digest put);                           \
  RECORDED(name, rows, 64) {                                                                       \
    _Pragma("unroll 1") for (int first = 0; first < 512; first += 64)                              \
        name##_body(in + first, rec::Digest{out + rec::id()});                                     \
  }                                                                                                \
  RECORDED_HELPER void name##_body(const unsigned *in, rec::Digest put)
#endif

#endif
