// The warp functions, under CUDA's names less the underscores. warp.h reads this file once for
// each width, inside a namespace that defines warp_size, lane_mask and member_mask.
#ifdef CUPORT_WARP_CALLS_WANTED

using this_warp = detail::Warp<warp_size>;

CUPORT_DEVICE unsigned lane_id() { return this_warp::lane(); }
CUPORT_DEVICE lane_mask lanemask_eq() { return this_warp::lanes_eq(); }
CUPORT_DEVICE lane_mask lanemask_lt() { return this_warp::lanes_lt(); }
CUPORT_DEVICE lane_mask lanemask_le() { return this_warp::lanes_le(); }
CUPORT_DEVICE lane_mask lanemask_gt() { return this_warp::lanes_gt(); }
CUPORT_DEVICE lane_mask lanemask_ge() { return this_warp::lanes_ge(); }
CUPORT_DEVICE lane_mask activemask() { return this_warp::active(); }
CUPORT_DEVICE void syncwarp(member_mask members = ~0U) { this_warp::meet(members); }

CUPORT_DEVICE lane_mask ballot_sync(member_mask members, int vote) {
  return this_warp::votes(members, vote);
}
CUPORT_DEVICE int any_sync(member_mask members, int vote) { return this_warp::some(members, vote); }
CUPORT_DEVICE int all_sync(member_mask members, int vote) {
  return this_warp::every(members, vote);
}
CUPORT_DEVICE int uni_sync(member_mask members, int vote) {
  return this_warp::agreed(members, vote);
}

// The forms without a mask are older than independent lanes: they mean whoever is running.
CUPORT_DEVICE lane_mask ballot(int vote) { return this_warp::votes(activemask(), vote); }
CUPORT_DEVICE int any(int vote) { return this_warp::some(activemask(), vote); }
CUPORT_DEVICE int all(int vote) { return this_warp::every(activemask(), vote); }

#define CUPORT_SHUFFLE(name, Operand, way)                                                         \
  template <class Value>                                                                           \
  CUPORT_DEVICE detail::Carried<Value> name##_sync(member_mask members,                            \
                                                   CUPORT_MAYBE_UNSET Value value,                 \
                                                   Operand operand, int segment = warp_size) {     \
    return this_warp::shuffle<way, detail::Carried<Value>>(members, value, operand, segment);      \
  }                                                                                                \
  template <class Value>                                                                           \
  CUPORT_DEVICE detail::Carried<Value> name(CUPORT_MAYBE_UNSET Value value, Operand operand,       \
                                            int segment = warp_size) {                             \
    return (name##_sync)(activemask(), value, operand, segment);                                   \
  }
CUPORT_SHUFFLE(shfl, int, detail::Route::by_index)
CUPORT_SHUFFLE(shfl_up, unsigned, detail::Route::upward)
CUPORT_SHUFFLE(shfl_down, unsigned, detail::Route::downward)
CUPORT_SHUFFLE(shfl_xor, int, detail::Route::butterfly)
#undef CUPORT_SHUFFLE

template <class Value> CUPORT_DEVICE lane_mask match_any_sync(member_mask members, Value value) {
  return this_warp::matching<detail::Carried<Value>>(members, value);
}
template <class Value>
CUPORT_DEVICE lane_mask match_all_sync(member_mask members, Value value, int *matched) {
  return this_warp::all_matching<detail::Carried<Value>>(members, value, matched);
}

// Templates, so that a file which calls none of them does not pay for compiling them.
#define CUPORT_REDUCE(name, Word, Combine)                                                         \
  template <int Lanes = warp_size> CUPORT_DEVICE Word name(member_mask members, Word word) {       \
    return detail::WordFold<Lanes>::apply(members, word, detail::Combine());                       \
  }
CUPORT_REDUCE(reduce_add_sync, int, Plus)
CUPORT_REDUCE(reduce_add_sync, unsigned, Plus)
CUPORT_REDUCE(reduce_min_sync, int, Least)
CUPORT_REDUCE(reduce_min_sync, unsigned, Least)
CUPORT_REDUCE(reduce_max_sync, int, Greatest)
CUPORT_REDUCE(reduce_max_sync, unsigned, Greatest)
CUPORT_REDUCE(reduce_and_sync, unsigned, BitAnd)
CUPORT_REDUCE(reduce_or_sync, unsigned, BitOr)
CUPORT_REDUCE(reduce_xor_sync, unsigned, BitXor)
#undef CUPORT_REDUCE

#endif
