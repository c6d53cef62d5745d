// Finds each CUDA source's twin in a HIP tree.
#pragma once

#include "files/plan.h"

bool is_compared(const Item *item);

// Likewise, or a link with the name of a source, which may need the headers of its tree.
bool is_read(const Item *item);

// A map from each paired Item, of either plan, to its twin.
GHashTable *pair_sources(const Plan *cuda, const Plan *hip);
