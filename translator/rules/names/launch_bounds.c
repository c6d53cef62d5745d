// HIP's __launch_bounds__ is a macro whose second argument means something else. Wherever it may
// see a comma, even a template's or one from another macro, the runtime's macro takes its place.
#include "reader/lookup.h"
#include "rules/rule.h"

static bool may_hold_comma(const Unit *unit, Tokens tokens, int depth) {
  for (const Token *token = tokens.first; token < tokens.end; token = token_after(token)) {
    const Definition *macro = depth < LOOKUP_DEPTH ? lookup(unit, token) : NULL;
    if (token_in(token, ", __VA_ARGS__") || is_macro_parameter(token) ||
        (macro && macro->kind == DEFINES_MACRO && !macro->parameters &&
         may_hold_comma(unit, macro->body, depth + 1)))
      return true;
  }
  return false;
}

void rule_launch_bounds(const Unit *unit, Changes *changes) {
  changes->reason = "CUDA's second launch bound counts blocks, and HIP's counts wavefronts.";
  FOR_EACH (const Use, use, unit->uses) {
    const Token *name = use->first;
    if (!token_is(name, "__launch_bounds__") || use->binding != BOUND_TO_TOOLKIT ||
        !is_code(name) || unit_branch_use(unit, name)->amd_only)
      continue;
    if (token_is(name + 1, "(") && !may_hold_comma(unit, inside(name + 1), 0))
      continue;
    edit(changes, range_of(name, name), EDIT_ADAPTED, "CUPORT_LAUNCH_BOUNDS");
    need(changes, name, "cuport/launch_bounds.h");
  }
}
