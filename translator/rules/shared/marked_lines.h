// The comments with which a user keeps lines from being ported.
#pragma once

#include "edits/changes.h"

// Closes the lines under `cuport: off` ... `cuport: on` or `cuport: skip`.
void close_marked_lines(const Source *source, Changes *changes);
