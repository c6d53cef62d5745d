// SPDX-License-Identifier: MIT
// PTX's shuffles, votes and warp reductions, on the runtime's 32-lane warps. The forms without
// .sync have no mask, and mean the lanes that are running.
#ifndef CUPORT_PTX_WARP_H
#define CUPORT_PTX_WARP_H

#include "ptx.h"
#include "warp.h"

#ifdef CUPORT_DEVICE_COMPILER
extern "C++" {
namespace cuport {
namespace ptx {

// `limits` holds the last lane of a segment in its low byte, and the bits that number segments in
// the next. The flag says whether the source was in range; if not, a lane reads itself.
template <class Value, Modifier way>
CUPORT_DEVICE Flagged<Value> shfl(Reg<Value> source, int operand, int limits,
                                  unsigned members = cuport::activemask()) {
  const int self = cuport::lane_id(), by = operand & 31, segments = limits >> 8 & 31;
  const int first = self & segments, limit = first | (limits & 31 & ~segments);
  const int other = way == up     ? self - by
                    : way == down ? self + by
                    : way == bfly ? self ^ by
                                  : first | (by & ~segments);
  const bool in_range = way == up ? other >= limit : other <= limit;
  return {cuport::shfl_sync(members, source.value, in_range ? other : self), in_range};
}

template <class Result, Modifier way>
CUPORT_DEVICE Reg<Result> vote(bool yes, unsigned members = cuport::activemask()) {
  return way == ballot ? cuport::ballot_sync(members, yes)
         : way == all  ? unsigned(cuport::all_sync(members, yes))
         : way == any  ? unsigned(cuport::any_sync(members, yes))
                       : unsigned(cuport::uni_sync(members, yes));
}

template <class Result> CUPORT_DEVICE Reg<Result> activemask() { return cuport::activemask(); }

template <class Value, Modifier>
CUPORT_DEVICE Reg<unsigned> match_any(Reg<Value> source, unsigned members) {
  return cuport::match_any_sync(members, source.value);
}

template <class Value, Modifier>
CUPORT_DEVICE Flagged<unsigned> match_all(Reg<Value> source, unsigned members) {
  int matched;
  const unsigned lanes = cuport::match_all_sync(members, source.value, &matched);
  return {lanes, matched != 0};
}

template <class Value, Modifier way>
CUPORT_DEVICE Reg<Value> redux(Reg<Value> source, unsigned members) {
  const Value value = source.value;
  return way == plus       ? cuport::reduce_add_sync(members, value)
         : way == least    ? cuport::reduce_min_sync(members, value)
         : way == greatest ? cuport::reduce_max_sync(members, value)
         : way == bit_and  ? Value(cuport::reduce_and_sync(members, value))
         : way == bit_or   ? Value(cuport::reduce_or_sync(members, value))
                           : Value(cuport::reduce_xor_sync(members, value));
}

} // namespace ptx
} // namespace cuport
}
#endif
#endif
