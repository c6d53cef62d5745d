// A baseline lists the findings that a project knows of, so that only new ones fail its CI.
// docs/review.md gives the format. Users keep these files, so neither it nor the fingerprint
// may change under the same version.
#pragma once

#include "base/common.h"

typedef struct Baseline Baseline;

Baseline *baseline_read(const char *path, GError **error);
void baseline_free(Baseline *baseline);

// Whether the finding is listed. Each entry answers for one finding.
bool baseline_take(Baseline *baseline, const char *uri, const char *rule, const char *fingerprint);

// Of a finding's code. It depends on neither the place nor the layout, nor on cuport's wording.
char *baseline_fingerprint(const char *code);

char *baseline_entry(const char *uri, const char *rule, const char *fingerprint);

// The file, from a list of entries, which it sorts.
void baseline_append(GString *text, GPtrArray *entries);
