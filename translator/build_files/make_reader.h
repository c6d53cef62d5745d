// Cuts a Makefile into statements and words. It evaluates nothing.
#pragma once

#include "reader/source.h"

typedef enum {
  STATEMENT_ASSIGNMENT,
  STATEMENT_RULE,
  STATEMENT_RECIPE,
  STATEMENT_CONDITIONAL,
  STATEMENT_OTHER
} StatementKind;

typedef struct {
  StatementKind kind;
  Range lines;         // whole, with their line ends
  Range body;          // an assignment's value, or the whole statement; without a comment
  char *variable;      // that it assigns, or NULL
  Range prerequisites; // of a recipe's rule
  bool is_conditional; // it stands inside an ifeq or its kin
  bool is_switched;    // or inside the one of a neutral port
  bool is_shell;       // the value is a command, after !=
} Statement;

static inline bool holds_commands(const Statement *statement) {
  return statement->kind != STATEMENT_CONDITIONAL && statement->kind != STATEMENT_OTHER;
}

// Of Statement. A `define` is one assignment.
GArray *make_statements(const Source *source);

// The commands in the range, each a GArray of the Ranges of its words. A reference such as
// $(call a, b) stays within a word.
GPtrArray *make_commands(const Source *source, Range range);

// The Ranges between the commas of a function's arguments.
GArray *make_arguments(const Source *source, Range range);
