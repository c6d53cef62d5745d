// Small questions about an operand that several hazards ask.
#pragma once

#include "reader/lookup.h"
#include "reader/match.h"

// Whether the two are the same constant, or are spelt alike.
bool same_value(const Unit *unit, Tokens one, Tokens other);

// What a lone local or constant was last given, less the parentheses around it. Any other
// expression stands for itself.
Tokens traced_value(const Unit *unit, Tokens expression);

// Whether a wanted word stands in the expression, or in the declaration or the last value of a name
// that it holds.
bool comes_from(const Unit *unit, Tokens expression,
                bool (*wanted)(const Token *word, const void *data), const void *data);

// What `(Type)x`, `static_cast<Type>(x)` or `Type(x)` converts, given the type's last word. It is
// empty if the type is no cast.
Tokens cast_operand(const Token *type);

// Whether the value only goes into text: `cout << x`, `printf("%d", x)`, `to_string(x)`.
bool is_printed(const Token *token);

// Whether an AMD build compiles the token, and the authors did not write it for AMD.
static inline bool is_ported_code(const Unit *unit, const Token *token) {
  const BranchUse *use = unit_branch_use(unit, token);
  return is_code(token) && !use->dead && !use->nvidia_only && !use->amd_only &&
         (use->taken[BUILD_AMD_HOST] != NO || use->taken[BUILD_AMD_DEVICE] != NO);
}

// False in the fallback of `#if __CUDA_ARCH__ >= 300`, which only the host's pass reads.
static inline bool reaches_amd_gpu(const Unit *unit, const Token *token) {
  const BranchUse *use = unit_branch_use(unit, token);
  return !use->dead && use->taken[BUILD_AMD_DEVICE] != NO;
}

static inline bool is_parameter(const Definition *variable) {
  return variable->owner && variable->name < variable->owner->body.first;
}

static inline bool is_local(const Definition *name) {
  return name && name->kind == DEFINES_VARIABLE && name->owner;
}
