// Asks git what it ignores.
#pragma once

#include "base/common.h"

// Adds to the set the absolute paths below `folder` that git ignores. Outside a repository,
// without git, or in a folder that is itself ignored, there are none.
void ignored_by_git(const char *folder, GHashTable *paths);
