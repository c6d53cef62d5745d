// Applies the user's word on findings to a result, and then marks the edits that need review.
#pragma once

#include "base/lines.h"
#include "base/settings.h"
#include "edits/result.h"

// In an edit's reason, what comes before the message of the finding that it needs review for.
#define FINDING_REASON "Its line has a finding: "

// Drops the findings that --disable or a `cuport: allow RULE` comment turns off, and makes errors
// of those that --error names. An edit on a line that still has a finding needs review.
void triage(Result *result, const Settings *settings);

// The same for one finding in a text. Returns whether it stays.
bool triage_finding(Finding *finding, const Lines *lines, const Settings *settings);

// Fails unless each of the names, which may be NULL, is a rule's.
bool check_rule_names(char *const *names, GError **error);
