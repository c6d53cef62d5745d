// Asks libclang what chosen tokens refer to.
//
// It parses one buffer: a prelude that declares the toolkit's names, drawn from the tables, then
// the own headers, then the file. Includes and conditionals are blanked out and one branch of each
// conditional is left in, so offsets are kept and no toolkit, flag or third-party header is needed.
// Branches that exclude each other take further passes.
#pragma once

#include "reader/project.h"

typedef struct {
  const Token *token;
  const Source *source;
  // The answer. Through a macro that is expanded several times, both can hold.
  bool to_toolkit;
  const Token *declaration; // another question's token; its own if it declares the name
} Question;

// `files` ends with the file being ported. `questions` holds Question.
void parse_ask(const GPtrArray *files, GArray *questions);
