// Whether a word stands anywhere in the tree. Files are read only until the answer is known.
#pragma once

#include "files/tree_index.h"
#include "tables/table.h"

// The words are of the kinds that mentions_collect finds. `tree` may be NULL.
bool tree_has_any_word(const TreeIndex *tree, const Table *table, char *const *words, guint count);
