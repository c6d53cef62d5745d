// The sources of a run, by name, and what each seems to include.
#pragma once

#include "base/common.h"

typedef struct {
  GPtrArray *paths; // absolute
  // From a base name to a GPtrArray of paths. It finds the headers for which the build has an -I
  // and cuport was given none, so it is empty unless a folder was named.
  GHashTable *by_name;
} TreeIndex;

TreeIndex *tree_index_new(void);
void tree_index_free(TreeIndex *tree);

void tree_index_add(TreeIndex *tree, const char *path, bool may_be_searched);
