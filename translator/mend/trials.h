// Mends and compiles in rounds, until nothing changes.
//
// A round tries a mend for every error at once. A mend is taken back if none of its errors goes, or
// if it brings one that no further mend removes. The table's next row then gets its turn.
#pragma once

#include "mend/judge.h"
#include "mend/proposal.h"

// The Mends that stay. The drafts hold them, and the compilations have the verdicts on those.
GPtrArray *trials_run(const Judge *judge, const GPtrArray *compilations, GError **error);
