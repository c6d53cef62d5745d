// What a name means to the project, in a file or its own headers: its definition, its type, its
// value, and what it calls. Every answer may be "unknown", and a rule then stays silent.
#pragma once

#include "reader/unit.h"

// How many aliases, named constants or wrappers deep a question is followed.
enum { LOOKUP_DEPTH = 8 };

// How many definitions of one name are compared. Only generated code has more.
enum { MOST_NAMESAKES = 64 };

// Walks a definition and the earlier ones of its name.
// NOLINTBEGIN(bugprone-macro-parentheses): the first argument is a name
#define FOR_EACH_NAMESAKE(each, definition)                                                        \
  for (int each##_left = MOST_NAMESAKES; each##_left > 0; each##_left = 0)                         \
    for (const Definition *each = (definition); each && each##_left-- > 0; each = each->earlier)
// NOLINTEND(bugprone-macro-parentheses)

// A table whose values are GPtrArrays, which it owns.
static inline GHashTable *lists_new(GHashFunc hash, GEqualFunc equal) {
  return g_hash_table_new_full(hash, equal, NULL, (GDestroyNotify)g_ptr_array_unref);
}

bool unit_owns(const Unit *unit, const Token *token);

// A token of the unit's file as it is; for one of a header, the #include that leads to it.
const Token *unit_token_for(const Unit *unit, const Token *token);

// The function or macro that holds the token, or NULL.
const Definition *lookup_owner(const Token *token);

typedef struct {
  const Definition *definition; // the nearest; of overloads, the last. NULL if there is none
  const Definition *rival;      // one that a build may take instead, in another branch; or NULL
  bool is_ambiguous;            // namesakes are as near, and disagree
} Resolution;

// What the word names where it stands.
Resolution resolve(const Unit *unit, const Token *word);

Scope definition_scope(const Definition *definition);

// The same, with NULL for what is ambiguous.
const Definition *lookup(const Unit *unit, const Token *word);

// The word that an alias or a macro of plain words stands for, or NULL.
const Token *aliased(const Definition *definition);

// The word that a type's name stands for, once aliases and macros are followed.
const Token *lookup_type(const Unit *unit, const Token *type);

// The toolkit's row for that word if it names a type, or NULL.
const Row *lookup_type_row(const Unit *unit, const Token *type);

// The number of members of a vector type such as float4; 0 for any other word.
guint vector_length(const Token *type);

// The same, also of the type that a function such as make_float4 gives.
guint vector_length_named(const Token *word);

guint vector_member_size(const Token *vector);

// The size of an arithmetic or vector type; 0 for any other.
guint type_size(const Unit *unit, const Token *type);

// The value of an integer expression of literals, named constants and `sizeof`.
bool lookup_value(const Unit *unit, Tokens expression, gint64 *value);

// The expression that was last assigned to the local variable before this use; empty if none.
Tokens last_value(const Definition *variable, const Token *use);

// A search for some kind of token through the project's functions and macros. It remembers what
// it has learnt of each, so asking at every token of a file is still linear.
typedef struct {
  const Unit *unit;
  bool (*wanted)(const Token *token);
  GHashTable *known;
  int depth;
} Search;

void search_clear(Search *search);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Search, search_clear)

// The wanted token that this one is, or that the function or macro that it calls holds; or NULL.
const Token *search_at(Search *search, const Token *token);

// Whether the word may be one of the unit's macros. It errs towards yes.
bool search_is_macro(Search *search, const Token *word);

// The first of the tokens at which the search finds something, or NULL.
const Token *search_in(Search *search, Tokens tokens);

// Whether the file or one of its own headers has a wanted word from the tables.
bool search_may_find(const Search *search);
