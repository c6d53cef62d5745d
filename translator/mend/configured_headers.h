// A build makes `config.h` from `config.h.in` when it is configured, and a port comes before that.
// Without the header nothing that includes it could be judged or mended, so the compiler gets a
// stand-in with every option off.
#pragma once

#include "mend/compilations.h"

// Writes the stand-ins, and lets each compilation find them after any real header.
bool configured_headers_offer(const Drafts *drafts, const Plan *plan, GPtrArray *compilations,
                              GError **error);
