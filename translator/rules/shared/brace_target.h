// What a pair of braces initialises, as far as the words before it say.
#pragma once

#include "reader/types.h"

typedef struct {
  Tokens written;   // its type, or that of its elements, as written; empty if it is not
  Tokens typed;     // the name or expression that has its type; or empty
  int dimensions;   // of the array that is declared
  bool is_returned; // `typed` is then the function's name
  bool is_inert;    // they make no object that could be a vector
} BraceTarget;

// Whether the braces hold values, and not statements or declarations.
bool holds_values(const Token *brace);

// For the braces of a declaration, an assignment, a member initialiser, a temporary or a return.
BraceTarget brace_target(const Unit *unit, const Token *brace);

// The written type as ported code may write it again, or else `decltype` of what has the type.
// NULL if there is neither.
char *brace_target_text(const Unit *unit, BraceTarget target);

// The toolkit's vector that is written as the type, or NULL.
const Token *written_vector(const Unit *unit, BraceTarget target);

// The value, if the braces hold just one that is no list, pack or designator; or else none.
Tokens lone_value(const Token *brace);

// `{cuport::braced<T>(x)}`, as an earlier port left it.
bool is_left_to_compiler(const Token *brace);
