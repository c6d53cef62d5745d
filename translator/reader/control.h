// The conditions, bodies and else arms of control statements, with or without braces.
#pragma once

#include "reader/definitions.h"

typedef struct {
  const Token *keyword; // if, switch, while, for or do
  Tokens header;        // all that is in its parentheses
  Tokens condition;
  Tokens body;
  const Token *otherwise; // the first token of the else arm, or NULL
} Control;

// Whether a control statement starts at the token. The `while` of a do loop starts none.
bool control_at(const Token *token, Control *control);

// The token after the statement that starts at `token`.
const Token *statement_end(const Token *token);

static inline bool is_loop(const Control *control) {
  return token_in(control->keyword, "while for do");
}

static inline bool tokens_hold(Tokens tokens, const Token *token) {
  return token >= tokens.first && token < tokens.end;
}
