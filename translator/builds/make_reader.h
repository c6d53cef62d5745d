// Cuts a Makefile into statements and words. It evaluates nothing.
#pragma once

#include "reader/source.h"

typedef enum {
  STATEMENT_ASSIGNMENT,
  STATEMENT_RULE,
  STATEMENT_RECIPE,
  STATEMENT_OTHER
} StatementKind;

typedef struct {
  StatementKind kind;
  Range lines;         // whole, with their line ends
  Range body;          // an assignment's value, or the whole statement; without a comment
  char *variable;      // that it assigns, or NULL
  Range prerequisites; // of a recipe's rule
} Statement;

// Of Statement. A `define` is one assignment.
GArray *make_statements(const Source *source);

// The commands in the range, each a GArray of the Ranges of its words. A reference such as
// $(call a, b) stays within a word.
GPtrArray *make_commands(const Source *source, Range range);

// The Ranges between the commas of a function's arguments.
GArray *make_arguments(const Source *source, Range range);
