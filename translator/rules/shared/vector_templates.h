// Which types are vectors in some instance or some build, though their name does not say so.
#pragma once

#include "reader/lookup.h"

// The name of the template or macro that the word is a type parameter of, or NULL.
const Token *parameter_holder(const Unit *unit, const Token *word);

// Whether the word, at which lookup_type stopped, is an alias that some of its definitions make a
// vector.
bool is_sometimes_vector(const Unit *unit, const Token *type);

// From the name of each template or macro that is given a vector, directly or by another of them,
// to the call that it all starts at. That lies in the first of the unit's files that has one.
GHashTable *templates_given_vectors(const Unit *unit);
