// The text of an asm statement, cut up as PTX. Nothing is checked here, since at this point the
// text may as well be another processor's.
#pragma once

#include "base/common.h"

typedef struct {
  char *guard;         // the predicate after `@`, with its `!`; "" if there is none
  char *opcode;        // with its modifiers; or a directive such as ".reg", or "{" or "}"
  GPtrArray *operands; // of char *
  bool terminated;     // by a semicolon
} PtxStatement;

// A GPtrArray of PtxStatement, without comments, and with "%%" read as "%".
GPtrArray *ptx_statements(const char *text);

// The stripped pieces between those separators that stand in no brackets.
GPtrArray *ptx_split(const char *text, char separator);
