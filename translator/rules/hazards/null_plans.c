// A cuFFT plan is a number, and destroying one that was never made only returns an error. A hipFFT
// plan is a pointer, and the same call crashes. So a plan that may be destroyed unmade starts as
// null.
#include "reader/control.h"
#include "rules/hazards/precaution.h"
#include "rules/hazards/threads.h"
#include "rules/rule.h"

enum { LONGEST_FUNCTION = 8000 }; // in tokens; it keeps a function of many plans linear

static bool is_plan_type(const Token *token) { return has_role(token, ROLE(PLAN)); }

// A class with a destructor or a method that destroys plans: C has neither.
static bool may_destroy_member(const Token *brace) {
  const Token *keyword = brace_keyword(brace);
  return keyword && token_in(keyword, "struct class") &&
         (token_is(keyword, "class") || tokens_find(inside(brace), "~") ||
          find_role(inside(brace), ROLE(RELEASE)));
}

// A local that is made under a condition, and destroyed. No jump may cross a new initialiser.
static bool may_destroy_local(const Definition *plan) {
  Tokens rest = {plan->name + 1, inside(plan->name->parent).end};
  if (plan->owner->body.end - plan->owner->body.first > LONGEST_FUNCTION)
    return false;
  const Token *first = tokens_find(rest, plan->name->text);
  while (first && first->parent && first->parent != plan->name->parent)
    first = first->parent;
  return first && token_in(statement_start(first), "if switch for while") &&
         !token_in(first - 1, "if switch") && find_role(rest, ROLE(RELEASE)) &&
         !tokens_find((Tokens){plan->owner->body.first, plan->name}, "goto switch");
}

static bool has_fixed_size(const Unit *unit, const Token *name) {
  gint64 count;
  for (const Token *extent = name + 1; token_is(extent, "["); extent = token_after(extent))
    if (!lookup_value(unit, inside(extent), &count))
      return false;
  return true;
}

void rule_null_plans(const Unit *unit, Changes *changes) {
  if (!unit->holds_cuda || !search_may_find(&(Search){.unit = unit, .wanted = is_plan_type}))
    return;
  const Token *brace = NULL; // of the last plan
  bool is_member = false, is_destroyed = false;
  FOR_EACH_TOKEN (name, unit->source) {
    if (name->kind != TOKEN_WORD || !name->parent || !token_is(name->parent, "{") ||
        !token_in(after_subscripts(name), "; ,") || !is_ported_code(unit, name))
      continue;
    const Definition *plan = lookup(unit, name);
    if (!plan || plan->name != name || plan->kind != DEFINES_VARIABLE || !plan->type ||
        plan->is_pointer || token_is(name - 1, "&") ||
        !is_plan_type(lookup_type(unit, plan->type)) || !lookup_type_row(unit, plan->type) ||
        tokens_find(plan->head, "static extern const") || !has_fixed_size(unit, name))
      continue;
    if (name->parent != brace) {
      brace = name->parent;
      is_member = brace_keyword(brace) != NULL;
      is_destroyed = is_member && may_destroy_member(brace);
    }
    if ((is_member ? is_destroyed : plan->owner && may_destroy_local(plan)) &&
        take_precaution(unit, changes, name,
                        "Destroying a plan that was never made is an error in cuFFT, and a crash "
                        "in hipFFT unless the plan is null."))
      edit(changes, range_at(after_subscripts(name)[-1].end), EDIT_ADAPTED, " = %s",
           token_is(name + 1, "[") ? "{0}" : "0");
  }
}
