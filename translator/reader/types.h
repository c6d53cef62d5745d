// The types that libclang gives to a file's expressions, through the prelude. The first question
// costs a parse, so a rule asks only where an edit depends on the answer. Nothing in a macro's
// text has a type.
#pragma once

#include "reader/clang_types.h"
#include "reader/unit.h"

// Of an expression or a declared name in the unit's file. Never NULL.
const Type *type_of(const Unit *unit, Tokens tokens);

// What the expression is converted to where it stands; its own type if nothing is.
const Type *type_wanted(const Unit *unit, Tokens tokens);

// The row of a vector, a handle or any other of the toolkit's types; or NULL.
const Row *type_row(const Unit *unit, const Type *type);

// The number of members of a vector; 0 for any other type.
guint type_vector_length(const Unit *unit, const Type *type);

// Braces that fill a vector in part, in some instance of their template or in some build.
typedef struct {
  const Token *brace;  // in the file or in one of its headers
  const Token *origin; // in the file: the call that makes the instance; or NULL
} PartialVector;

// A GArray of PartialVector, which the unit keeps.
const GArray *types_partial_vectors(const Unit *unit, const Token *near);

void types_free(Types *types);
