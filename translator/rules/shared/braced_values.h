// What one of the values in an initialiser is, as far as its words tell.
#pragma once

#include "reader/lookup.h"

typedef enum { VALUE_UNKNOWN, VALUE_SCALAR, VALUE_VECTOR } ValueKind;

// The number of members, if the type is a vector of the toolkit's or an alias of one; or else 0.
guint members_of(const Unit *unit, const Token *type);

ValueKind value_kind(const Unit *unit, Tokens value);

// A macro or a pack may stand for several values.
bool is_one_value(const Unit *unit, Tokens value);

// The member that `.y = value` names, or -1.
int designated_member(Tokens value);
