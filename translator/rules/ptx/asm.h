// An asm statement as the tokens spell it: `asm volatile("text" : outputs : inputs : clobbers)`.
#pragma once

#include "reader/syntax.h"

typedef struct {
  const Token *open; // the parenthesis before its expression
  bool is_output;
} AsmOperand;

typedef struct {
  const Token *keyword, *close;
  GString *text;        // of its string literals
  bool text_is_partial; // a macro gives some of it
  GArray *operands;     // of AsmOperand
  const char *obstacle; // what keeps it from being known in full, or NULL
} AsmStatement;

// NULL if no asm statement starts at the token.
AsmStatement *asm_statement_at(const Token *keyword);
void asm_statement_free(AsmStatement *statement);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AsmStatement, asm_statement_free)
