// Where a file looks as if it declared a name that the tables know. This is a test of tokens:
// it says when a parse is needed, and stands in where error recovery loses a declaration.
#pragma once

#include "reader/syntax.h"
#include "reader/vendors.h"

typedef enum { DECLARES_MACRO, DECLARES_FUNCTION, DECLARES_SCOPE, DECLARES_OTHER } DeclarationKind;

typedef struct {
  const Token *name;
  const Source *source;
  DeclarationKind kind; // a scope is a namespace or a class
  Truth certainty;      // MAYBE for `a * b` and its like
  bool amd_only;        // such as a macro of a hand-kept shim
  bool stand_in;        // it replaces the toolkit's name in builds that lack the toolkit
} Declaration;

// A GArray of Declaration.
GArray *declarations_find(const Source *source, const BranchUse *uses, const Table *table);

// Whether the token is outside every function, class and named namespace.
bool is_at_file_scope(const Token *token);
