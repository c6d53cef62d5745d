// Which types are vectors in some instance or some build, though their name does not say so.
#pragma once

#include "reader/lookup.h"

typedef struct {
  const Token *holder;   // the name of its template or macro; NULL if the word is no parameter
  const Token *declared; // in a template's head
} TypeParameter;

TypeParameter type_parameter(const Unit *unit, const Token *word);

// Whether the word, at which lookup_type stopped, is a parameter whose default is a vector, or an
// alias that some of its definitions make one.
bool is_sometimes_vector(const Unit *unit, const Token *type);

// From the name of each template or macro that is given a vector, directly or by another of them,
// to the call that it all starts at. That lies in the first of the unit's files that has one.
GHashTable *templates_given_vectors(const Unit *unit);
