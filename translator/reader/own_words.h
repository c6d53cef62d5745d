// Tells the project's words from the toolkit's by spelling alone, so that every file of a tree,
// and every branch of it, gives the same answer for a name.
#pragma once

#include "reader/source.h"

bool is_own_word(const Table *table, const Token *token);
