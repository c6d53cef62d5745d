// An edit that matters only for some values, such as a shift by 32.
#pragma once

#include "edits/changes.h"
#include "reader/unit.h"

// Whether to make it. `cuport shim` edits nothing, and most programs never meet those values, so
// there the reason is a warning at the token.
static inline bool take_precaution(const Unit *unit, Changes *changes, const Token *token,
                                   const char *reason) {
  changes->reason = reason;
  if (unit->settings->shim)
    report(changes, range_of(token, token), SEVERITY_WARNING, "shim-limit", reason,
           "a port would guard this against values that AMD treats otherwise");
  return !unit->settings->shim;
}
