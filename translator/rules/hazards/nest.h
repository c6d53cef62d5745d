// The control statements around a token. Each question goes on from where the last one stopped,
// so asking in the tokens' order reads a function once.
#pragma once

#include "reader/control.h"

typedef struct {
  Control control;
  const Token *end; // of its body, or of its else arm
} Enclosure;

typedef struct {
  const Definition *owner;
  const Token *asked, *read; // the last question, and how far it led
  GArray *open;              // of Enclosure
} Nest;

void nest_clear(Nest *nest);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Nest, nest_clear)

// The Enclosures whose body or else arm holds the token, outermost first. They last until the next
// question.
const GArray *nest_around(Nest *nest, const Definition *owner, const Token *token);
