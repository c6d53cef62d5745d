// The heads of functions, declared or defined, and where they run. They are found by shape, so
// a macro that is called like a function may pass for one.
#pragma once

#include "reader/lookup.h"

typedef struct {
  const Token *first;      // `template`, if it has one
  const Token *specifiers; // what follows its template parameters
  const Token *name;       // the last word of the name, or `operator`
  const Token *parameters; // the `(`
  const Token *end;        // the body's `{`, or the `;` or `=` of a declaration
  const Token *scope;      // the name of its class, or of the namespace written before it; or NULL
  bool in_class;
} Signature;

// Whether the `(` opens a function's parameters. Ask only outside functions' bodies.
bool signature_at(const Token *open, Signature *signature);

// A GArray of the Signatures in the file's code that AMD builds see. The file keeps it.
const GArray *signatures_find(const File *file);

static inline bool has_body(const Signature *signature) { return token_is(signature->end, "{"); }
static inline bool is_template(const Signature *signature) {
  return signature->first != signature->specifiers;
}

// Whether the two have the same name and scope, and can be in one build.
bool are_overloads(const Signature *a, const Signature *b);

typedef struct {
  Tokens type;       // as written, up to the name
  const Token *base; // the last word of the type, past `*`, `&` and `const`
  const Token *name; // or NULL
} Parameter;

// A GArray of Parameter.
GArray *signature_parameters(const Signature *signature);

typedef enum {
  SPACE_HOST = 1, // only if it is written
  SPACE_DEVICE = 2,
  SPACE_GLOBAL = 4,
  SPACE_ANY = SPACE_HOST | SPACE_DEVICE | SPACE_GLOBAL,
  SPACE_ON_DEMAND = 8, // inline, static or a template: compiled only where it is called
  SPACE_CONSTEXPR = 16,
  SPACE_UNKNOWN = 32, // a macro that is defined elsewhere may add more
} Space;

// The Spaces that a function's head gives it, directly or through macros.
guint spaces_in(const Unit *unit, Tokens head);
guint signature_spaces(const Unit *unit, const Signature *signature);
