// CUDA casts between __half and bfloat16, and HIP has no constructor for that. In a file that sees
// both types, a cast that is or may be of that kind goes by way of float, which holds either
// exactly.
#include "reader/lookup.h"
#include "rules/rule.h"
#include "rules/spelling.h"

typedef enum { OTHER, HALF, BFLOAT, GENERIC } Format;

static bool is_half(const Token *token) { return token_in(token, "half __half"); }
static bool is_bfloat(const Token *token) { return token_in(token, "nv_bfloat16 __nv_bfloat16"); }

static Format format_of(const Unit *unit, const Token *type) {
  const Definition *function = lookup_owner(unit, type);
  if (function && function->kind == DEFINES_FUNCTION)
    FOR_EACH_IN (token, ((Tokens){function->head.first, function->name}))
      if (token_is(token, type->text) && token_in(token - 1, "class typename"))
        return GENERIC;
  type = lookup_type(unit, type);
  return is_half(type) ? HALF : is_bfloat(type) ? BFLOAT : OTHER;
}

// The operand of the cast to `type`, in any of its three forms; or none.
static Tokens cast_operand(const Token *type) {
  if (token_is(type - 1, "(") && token_is(type + 1, ")") && !token_is_name(type - 2) &&
      (token_is_name(type + 2) || token_is(type + 2, "*")))
    return (Tokens){type + 2, operand_end(type + 2)};
  bool is_static = token_is(type - 1, "<") && token_is(type - 2, "static_cast");
  const Token *open = type + 1 + (is_static && token_is(type + 1, ">"));
  return token_is(open, "(") && !token_in(type - 1, "operator . ->") ? inside(open) : (Tokens){0};
}

static void mend_cast(const Unit *unit, Changes *changes, const Token *type, Tokens operand) {
  const Token *name = operand.first + token_is(operand.first, "*");
  const Definition *variable = after_subscripts(name) == operand.end ? lookup(unit, name) : NULL;
  if (!variable || variable->kind != DEFINES_VARIABLE || !variable->type ||
      variable->name == name || token_is(variable->type, type->text))
    return;
  Format from = format_of(unit, variable->type), to = format_of(unit, type);
  if (from == OTHER || to == OTHER || (from == to && to != GENERIC))
    return;
  if (from != GENERIC && to != GENERIC) {
    edit(changes, range_at(operand.first->offset), EDIT_ADAPTED, "(float)");
    return;
  }
  need(changes, type, "cuport/half_cast.h");
  const Use *use = unit_use_at(unit, type);
  edit(changes, range_at(operand.first->offset), EDIT_ADAPTED, "cuport::for_cast<%s>(",
       use ? spell_row(unit, use->row).name : type->text);
  edit(changes, range_at(operand.end[-1].end), EDIT_ADAPTED, ")");
}

void rule_half_casts(const Unit *unit, Changes *changes) {
  if (!unit->has_device_code || !search_may_find(&(Search){.unit = unit, .wanted = is_bfloat}) ||
      !search_may_find(&(Search){.unit = unit, .wanted = is_half}))
    return;
  FOR_EACH_TOKEN (token, unit->source) {
    if (!token_is_name(token) || !is_code(token) || unit_branch_use(unit, token)->nvidia_only)
      continue;
    Tokens operand = cast_operand(token);
    if (operand.first != operand.end)
      mend_cast(unit, changes, token, operand);
  }
}
