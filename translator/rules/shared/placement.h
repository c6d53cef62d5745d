// Where an added #include may stand.
#pragma once

#include "reader/unit.h"

// Whether the branch starts between two declarations at file scope.
bool can_hold_include(const Unit *unit, const Branch *branch);

// The first place in such a branch: below the opening comment, `#pragma once`, the guard and
// the macros that configure headers. With `after_libraries`, below the includes of others'
// headers that come next, as far as `limit`.
guint placement_top(const Unit *unit, const Branch *branch, bool after_libraries, guint limit);

// The last place in such a branch that is before `limit` and after a directive, whose macros
// a copied condition may need.
guint placement_before(const Unit *unit, const Branch *branch, guint limit);

// By branch: the index of the first branch that stands under the same conditions, as spelt.
guint *number_conditions(const Source *source);
