// Hands over the outcome: the mends as edits, and the errors that are left as findings.
#pragma once

#include "mend/proposal.h"

Amendments *amendments_from(const Drafts *drafts, const GPtrArray *mends,
                            const GPtrArray *compilations);
