// An asm statement as the tokens spell it: `asm volatile("text" : outputs : inputs : clobbers)`.
#pragma once

#include "reader/unit.h"

typedef struct {
  const Token *open; // the parenthesis before its expression
  bool is_output;
} AsmOperand;

// One of the texts that a statement may have.
typedef struct {
  char *text;
  char *key; // what the statement's `key` then expands to
} AsmText;

typedef struct {
  const Token *keyword, *close;
  GArray *texts;        // of AsmText; one, unless macros give some of it
  GString *key;         // those macros, as a string expression; empty if there are none
  bool text_is_partial; // they could not be worked out, so the one text is of the literals alone
  GArray *operands;     // of AsmOperand
  const char *obstacle; // what keeps it from being known in full, or NULL
} AsmStatement;

// NULL if no asm statement starts at the token.
AsmStatement *asm_statement_at(const Unit *unit, const Token *keyword);
void asm_statement_free(AsmStatement *statement);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AsmStatement, asm_statement_free)
