// Finds loops that cannot end until another thread writes to memory. Such a loop reads one place
// again and again, and nothing else can end it. A retry loop, which feeds what it read back into
// its compare-and-swap, and a probe, which moves on to another place, are not among them.
#pragma once

#include "reader/control.h"
#include "rules/hazards/threads.h"

typedef struct {
  const Token *read; // the atomic call, the volatile variable, or the wrapper of either
  Tokens place;      // the expression that says where it reads
  bool takes_lock;
} Poll;

// Whether an `asm` statement starts here, and its PTX has the text.
bool asm_holds(const Token *keyword, const char *text);

bool poll_in(const Unit *unit, const Control *loop, Poll *poll);
