// Sorts functions by a hash, so that a rule compares only those that may be alike.
#pragma once

#include "reader/signatures.h"

// From a hash to a GPtrArray of Signature, in the order added.
GHashTable *groups_new(void);
void groups_add(GHashTable *groups, guint hash, const Signature *signature);

// An empty array if there are none.
const GPtrArray *groups_get(GHashTable *groups, guint hash);

// It is the same for any two that are_overloads.
guint overload_hash(const Signature *signature);

// The functions that have its hash, itself among them: in one file, and in all of the unit.
const GPtrArray *namesakes_in(const File *file, const Signature *function);
GPtrArray *namesakes_of(const Unit *unit, const Signature *function);

// Whether the file or its own headers declare the function, or an overload of it, without a body.
bool may_have_prototype(const Unit *unit, const Signature *function);
