// The project's own functions, macros, types and variables, found by their shape alone. Rules use
// them to see through wrappers and named constants. lookup.h says which of them a name means.
#pragma once

#include "reader/name_filter.h"
#include "reader/syntax.h"

typedef enum {
  DEFINES_MACRO,
  DEFINES_FUNCTION,
  DEFINES_RECORD,
  DEFINES_ALIAS,
  DEFINES_VARIABLE, // parameters, members and enumerators too
} DefinitionKind;

// Where a declared name is seen; scopes.h works it out.
typedef struct {
  const Token *last; // for a local or a parameter; or else NULL
  const char *path;  // of its namespace or class, interned; or NULL
  bool is_class;
} Scope;

typedef struct Definition {
  DefinitionKind kind;
  const Token *name;
  Tokens head;                      // from the start of the declaration to its first name
  const Token *type;                // the last word of the declared or returned type, or NULL
  bool is_pointer;                  // as written in this declarator
  const Token *parameters;          // the `(` of a function or a macro, or NULL
  Tokens body;                      // a macro's text, what is between the braces, or an initialiser
  const struct Definition *owner;   // the function or macro that it is local to, or NULL
  const struct Definition *earlier; // of the same name and owner
  bool has_locals;                  // they have been found
  Scope scope;                      // empty until a lookup needs it
} Definition;

typedef struct Definitions Definitions;

// Adds the names that are no function's own to `names`.
Definitions *definitions_find(const Source *source, NameFilter *names);
void definitions_free(Definitions *definitions);

// The last definition of the name that has this owner, or NULL.
const Definition *definitions_get(const Definitions *definitions, const Definition *owner,
                                  const Token *name);

// The definition that this very token names, or NULL.
const Definition *definitions_at(const Definitions *definitions, const Token *name);

// The function or macro whose parameters or body hold the token, or NULL.
const Definition *definitions_owner(const Definitions *definitions, const Token *token);

// Every function and macro, as Definition.
const GPtrArray *definitions_owners(const Definitions *definitions);

// The `{` of the function whose parameters open here, or NULL if it is only declared.
const Token *function_body(const Token *parameters);

// Where the expression that starts at `token` ends: at a comma, a semicolon or a closing bracket.
const Token *expression_end(const Token *token);

// The token after any subscripts that follow `name`.
const Token *after_subscripts(const Token *name);

// The token after the operand of a cast, such as `&a.b[i]`, that starts here.
const Token *operand_end(const Token *token);

// Whether the variable, or an element of it, is written here.
bool is_assigned(const Token *name);

// The first of the tokens, at any depth, that is in the list; or NULL.
__attribute__((always_inline)) static inline const Token *tokens_find(Tokens tokens,
                                                                      const char *list) {
  for (const Token *token = tokens.first; token < tokens.end; token++)
    if (token_in(token, list))
      return token;
  return NULL;
}

static inline Tokens inside(const Token *bracket) {
  return (Tokens){bracket + 1, bracket->partner ? bracket->partner : bracket + 1};
}

// NOLINTBEGIN(bugprone-macro-parentheses): the first argument is a name
#define FOR_EACH_IN(token, tokens)                                                                 \
  for (const Token *token = (tokens).first; (token) < (tokens).end; (token)++)
// NOLINTEND(bugprone-macro-parentheses)
