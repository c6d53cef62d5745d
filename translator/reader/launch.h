// Finds kernel launches. They have no cursor in libclang, and `<< <` is no token of its own,
// so a launch is a run of exactly three `<` that a run of three `>` closes.
#pragma once

#include "reader/syntax.h"

typedef struct {
  Tokens open;          // the `<` tokens
  Tokens configuration; // its end is the first closing token, which may also close a template
  Range close;          // the bytes of the three `>`
  const Token *after;   // normally the arguments' `(`
} Launch;

bool launch_read(const Token *token, Launch *launch);

// Whether a launch's brackets open at `token`. Inline, since it is asked of every token.
static inline bool launch_at(const Token *token, Launch *launch) {
  return *token->text == '<' && *token[1].text == '<' && launch_read(token, launch);
}
