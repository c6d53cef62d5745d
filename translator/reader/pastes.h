// Follows the uses of the project's macros, to find the names that they build with `##`.
#pragma once

#include "reader/lookup.h"

enum { MOST_PIECES = 8 };

typedef struct {
  const Token *use;                 // the macro's name, in the file's code
  const Token *start;               // the first operand of `##`, in a macro's text
  const Token *pieces[MOST_PIECES]; // with arguments in place of parameters
  guint piece_count;
} Paste;

// A GArray of Paste, in the order of the uses in one of the unit's files.
GArray *pastes_find(const Unit *unit, const File *file);
