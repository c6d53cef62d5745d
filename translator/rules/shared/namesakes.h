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

// The functions that are declared without a body; found when first asked for.
typedef struct {
  const Unit *unit;
  GArray *signatures;
  GHashTable *groups;
} Prototypes;

void prototypes_clear(Prototypes *prototypes);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Prototypes, prototypes_clear)

// Whether the file or its own headers declare the function, or an overload of it, without a body.
bool may_have_prototype(Prototypes *prototypes, const Signature *function);
