// What make needs to know of a file that is ported as a step of a build.
#pragma once

#include "base/common.h"

// Fails if the depfile would replace its own output, an input, or code.
bool depfile_check(const char *path, const char *output, GError **error);

// The rule that names what `output` is made from, and an empty rule for each of those but the
// first, so that a header may be deleted.
bool depfile_write(const char *path, const char *output, const GPtrArray *inputs, GError **error);

// Dates an output that did not change as new, if a build could take it for stale.
void output_mark_fresh(const char *output, const GPtrArray *inputs);

// Dates it before anything that it could be made from.
void output_mark_stale(const char *output);
