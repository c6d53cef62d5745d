// The one chain of scopes. Both the binding of toolkit names and the lookup of the project's own
// ask here whether a use sees a declaration, and which of two it sees first.
//
// A local, a parameter or a template's parameter is seen from its name to a last token. Anything
// else belongs to a namespace or a class, which is known by its path, such as "::mesh::Edge", so
// that it is the same scope in every file. Specialisations of a template share one path.
#pragma once

#include "reader/unit.h"

// Of the name that is declared at this token.
Scope scope_of(const Token *name);

enum { UNSEEN = G_MAXINT };

// How far an unqualified `use` is from the declaration: 0 for a local, more for each namespace or
// class outwards; or UNSEEN.
int scope_distance(const Unit *unit, const Token *use, const Token *name, Scope scope);

// Whether the scope is the class or namespace called `qualifier`, or one of that class's bases.
bool scope_is_within(const Unit *unit, Scope scope, const Token *qualifier);

// The `T` of the `template <class T>` that the word means; or NULL.
const Token *template_parameter(const Token *word);

// Whether a function or a class around the token is a template.
bool is_in_template(const Token *token);

// The name in the head of a class, an enumeration or a namespace; or NULL.
const Token *brace_name(const Token *brace);
