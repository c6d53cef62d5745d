// nvcc ignores a `#pragma unroll` that stands before no loop, that another follows, or whose count
// is negative; clang refuses them. They are only hints, so they become comments.
#include "reader/lookup.h"
#include "reader/match.h"
#include "rules/rule.h"

static bool is_unroll(const Directive *directive) {
  return directive->kind == DIRECTIVE_PRAGMA && token_in(directive->operand, "unroll nounroll");
}

static bool may_start_loop(const Unit *unit, const Token *token, int depth) {
  if (token_in(token, "for while do _Pragma") || token->kind == TOKEN_END || depth == LOOKUP_DEPTH)
    return true;
  if (!token_is_name(token) || token->entry)
    return false;
  // A macro from elsewhere may be a loop's head.
  const Definition *definition = lookup(unit, token);
  if (!definition)
    return match(token, "$name (...) !;");
  return definition->kind == DEFINES_MACRO &&
         (definition->earlier || may_start_loop(unit, definition->body.first, depth + 1));
}

static bool is_ignored(const Unit *unit, const Directive *pragma) {
  if (match(pragma->operand, "$name (? -"))
    return true;
  const Directive *next = pragma + 1;
  if (next == unit->source->directives + unit->source->directive_count ||
      next->next_code != pragma->next_code)
    return !may_start_loop(unit, pragma->next_code, 0);
  return is_unroll(next);
}

void rule_unroll_pragmas(const Unit *unit, Changes *changes) {
  changes->reason = "nvcc ignores this #pragma where it stands, and clang refuses it.";
  FOR_EACH_DIRECTIVE (directive, unit->source)
    if (is_unroll(directive) && !unit_branch_use(unit, directive->hash)->nvidia_only &&
        is_ignored(unit, directive))
      edit(changes, range_at(directive->hash->offset), EDIT_ADAPTED, "// ");
}
