// What a shim can do of a port. Its sources stay as they are, so each edit that no macro can stand
// for becomes a finding.
#pragma once

#include "edits/changes.h"
#include "reader/unit.h"

// Whether a shim can give the row's CUDA name its meaning on AMD.
bool shim_can_define(const Table *table, const Settings *settings, const Row *row);

// Turns those edits into findings, and drops the rest.
void shim_report_edits(const Unit *unit, Changes *changes);
