// Whether a word stands anywhere in the tree. Files are read only until the answer is known.
#pragma once

#include "files/tree_index.h"
#include "tables/table.h"

// The word is of a kind that mentions_collect finds. `tree` may be NULL.
bool tree_has_word(const TreeIndex *tree, const Table *table, const char *word);

// Whether a source in the folder, or below it, includes a header whose name starts so.
bool tree_includes_below(const TreeIndex *tree, const char *folder, const char *start);
