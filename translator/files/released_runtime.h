// A tree that was ported in place, and a shim's folder, have a copy of the runtime and no manifest.
// This tells an earlier release's copy, which may be replaced, from one that was edited by hand.
#pragma once

#include "base/common.h"

// With either line end.
bool is_released_runtime(GBytes *content);

// Whether the absolute path ends as a part's did. Such a file is no source, even if this release
// has moved the part.
bool has_released_runtime_name(const char *path);
