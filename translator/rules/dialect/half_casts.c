// CUDA casts between __half and bfloat16, and HIP has no constructor for that. In a file that sees
// both types, a cast that is or may be of that kind goes by way of float, which holds either
// exactly.
#include "reader/lookup.h"
#include "reader/match.h"
#include "reader/scopes.h"
#include "reader/types.h"
#include "rules/rule.h"
#include "rules/spelling.h"

typedef enum { OTHER, HALF, BFLOAT, GENERIC } Format;

static bool is_half(const Token *token) { return token_in(token, "half __half"); }
static bool is_bfloat(const Token *token) { return token_in(token, "nv_bfloat16 __nv_bfloat16"); }

static Format format_of(const Type *type) {
  Token name = {.text = type->name ? type->name : ""};
  return type->kind == TYPE_DEPENDENT ? GENERIC
         : is_half(&name)             ? HALF
         : is_bfloat(&name)           ? BFLOAT
                                      : OTHER;
}

// The cast to `type` and its operand, in any of the three forms.
static bool cast_at(const Token *type, Tokens *cast, Tokens *operand) {
  const Token *open;
  if (match(type, "!$name @ ( ^ $name ) $name|*", &cast->first)) {
    *operand = (Tokens){type + 2, cast->end = operand_end(type + 2)};
    return true;
  }
  if (!(cast->end = match(type, "@ static_cast < ^ $name > @ (...)", &cast->first, &open)) &&
      !(cast->end = match(type, "!operator|.|-> ^ @ $name @ (...)", &cast->first, &open)))
    return false;
  *operand = inside(open);
  return operand->first < operand->end;
}

// Whether a cast to it is worth a parse.
static bool may_be_either(const Unit *unit, const Token *type) {
  const Token *meant = lookup_type(unit, type);
  return is_half(meant) || is_bfloat(meant) || template_parameter(meant);
}

static void mend_cast(const Unit *unit, Changes *changes, const Token *type, Tokens cast,
                      Tokens operand) {
  const Type *given = type_of(unit, operand), *made = type_of(unit, cast);
  Format from = format_of(given), to = format_of(made);
  if (given->name == made->name || from == OTHER || to == OTHER || (from == to && to != GENERIC))
    return;
  if (from != GENERIC && to != GENERIC) {
    bool is_bare = operand_end(operand.first) == operand.end;
    surround(changes, range_over(operand), is_bare ? "" : ")", is_bare ? "(float)" : "(float)(");
    return;
  }
  need(changes, type, "cuport/half_cast.h");
  const Use *use = unit_use_at(unit, type);
  surround(changes, range_over(operand), ")", "cuport::for_cast<%s>(",
           use ? spell_row(unit, use->row).name : type->text);
}

void rule_half_casts(const Unit *unit, Changes *changes) {
  if (!unit->has_device_code || !search_may_find(&(Search){.unit = unit, .wanted = is_bfloat}) ||
      !search_may_find(&(Search){.unit = unit, .wanted = is_half}))
    return;
  changes->reason =
      "HIP has no cast between __half and bfloat16, so the value goes by way of float.";
  Tokens cast, operand;
  for (const Token *token = unit->source->tokens + 1; token->kind != TOKEN_END; token++)
    if (token->kind == TOKEN_WORD && !unit_branch_use(unit, token)->nvidia_only &&
        cast_at(token, &cast, &operand) && !match(operand.first, "$number|cuport") &&
        may_be_either(unit, token))
      mend_cast(unit, changes, token, cast, operand);
}
