// The source files of a tree that is being ported: from a base name to a GPtrArray of absolute
// paths. It finds headers for which the build has an -I and cuport was given none.
#pragma once

#include "base/common.h"

typedef GHashTable TreeIndex;

TreeIndex *tree_index_new(void);
void tree_index_add(TreeIndex *tree, const char *path);
