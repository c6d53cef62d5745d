// Asks git what it ignores.
#pragma once

#include "base/common.h"

// The top of the git repository that holds a canonical folder, or NULL.
char *repository_top(const char *folder);

// Adds to the set the absolute paths below `folder` that git ignores. Outside a repository,
// without git, or in a folder that is itself ignored, there are none.
void ignored_by_git(const char *folder, GHashTable *paths);
