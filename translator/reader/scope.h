// Scopes by tokens, for the uses that the parse did not reach.
#pragma once

#include "reader/declarations.h"

// Whether an unqualified `use` in `source` sees the declaration.
bool scope_reaches(const Declaration *declaration, const Token *use, const Source *source);

bool is_member(const Declaration *declaration);
