// Recognises an operator on vectors that does what HIP's own does, member by member.
#pragma once

#include "reader/signatures.h"

typedef struct {
  const Token *name; // of the parameter
  guint length;      // 0 for a scalar
} Operand;

// Only the plainest bodies count: `return make_float2(a.x + b.x, a.y + b.y);`, the same with
// braces, and `a.x += b.x; a.y += b.y;`.
bool is_elementwise(const Signature *signature, Operand left, Operand right);
