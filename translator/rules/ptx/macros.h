// The strings that macros give an asm statement: `"ld." TYPE`, `"add." #type`, `ADDRESS(pointer)`.
#pragma once

#include "reader/unit.h"

// Adds the contents of a string literal.
void append_literal(GString *text, const char *literal);

// The tokens as they are written, on one line.
void append_spelling(GString *text, Tokens tokens);

// `pieces` is a GArray of Tokens, each of which must expand to string literals. A macro may have
// several definitions, and a macro's parameter has a value for each of its calls in this file.
// Returns a list of strings, one for each piece, for each combination of those; or NULL if they
// cannot all be worked out.
GPtrArray *macro_strings(const Unit *unit, const GArray *pieces);
