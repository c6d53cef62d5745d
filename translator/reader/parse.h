// Asks libclang what chosen tokens refer to.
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
