// A Bloom filter of a file's names, which spares most headers a search for a name.
#pragma once

#include "base/common.h"

typedef struct {
  guint64 bits[8];
} NameFilter;

static inline void filter_add(NameFilter *filter, guint hash) {
  filter->bits[hash / 64 % G_N_ELEMENTS(filter->bits)] |= (guint64)1 << hash % 64;
}

static inline bool filter_may_hold(const NameFilter *filter, guint hash) {
  return filter->bits[hash / 64 % G_N_ELEMENTS(filter->bits)] >> hash % 64 & 1;
}
