// With --cuda-path, parses a file as its build would: with the toolkit's headers, the system's and
// the project's. It takes a hundred times as long as the prelude's parse, which is held against it.
#pragma once

#include "reader/unit.h"

// Fails unless the folder holds a toolkit.
bool toolkit_check(const char *folder, GError **error);

// The answers for the file's names, by offset. `as_cuda` is false for plain C or C++.
GHashTable *toolkit_parse(const Unit *unit, bool as_cuda);

// Undecided if the parse did not reach the name, or found that it can mean either's.
Binding toolkit_parse_binding(GHashTable *answers, const Use *use);
