// A comparison's side of a report. Each difference is a finding at the HIP file's line, so that
// rule switches, comments and baselines work as they do for a scan.
#pragma once

#include "twins/comparison.h"

typedef struct {
  const Comparison *comparison;
  Report *report;
  GString *text; // for the text format
} Verdicts;

Verdicts verdicts_start(const Comparison *comparison, Report *report, GString *text);

// Takes the changes that are allowed or in the baseline out of the delta.
void verdict_on_pair(const Verdicts *verdicts, const Item *cuda, const Item *hip, Delta *delta);

void verdict_on_unpaired(const Verdicts *verdicts, Side side, const Item *item);
