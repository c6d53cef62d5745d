// How a project's function is made to win over one of HIP's with the same parameters.
#pragma once

#include "edits/changes.h"
#include "reader/signatures.h"

// `part` is a part of the runtime that defines the mark.
void mark_as_own(Changes *changes, const Signature *signature, const char *part);

#define MARK_PART "cuport/qualifiers.h"
