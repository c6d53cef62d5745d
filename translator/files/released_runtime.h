// A tree that was ported in place, and a shim's folder, have a copy of the runtime and no manifest.
// This tells an earlier release's copy, which may be replaced, from one that was edited by hand.
#pragma once

#include "base/common.h"

// With either line end.
bool is_released_runtime(GBytes *content);
