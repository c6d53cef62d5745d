// Some HIP structures hold CUDA's fields in another order, so values given by position land in
// the wrong ones. All zeros are safe, and so are designators.
#include "reader/lookup.h"
#include "reader/match.h"
#include "rules/rule.h"
#include "rules/shared/brace_target.h"

static bool has_positional_value(const Token *brace) {
  FOR_EACH_IN (token, inside(brace)) {
    if (match(token, "{|, ^ ."))
      return false;
    if (!token_in(token, "{ } , 0 NULL nullptr"))
      return true;
  }
  return false;
}

static bool is_copy(const Unit *unit, const Token *brace, const Row *row) {
  Tokens value = lone_value(brace);
  return value.first && value.first->kind == TOKEN_WORD &&
         type_row(unit, type_of(unit, value)) == row;
}

// The written type spares a parse, and serves in a macro's text too.
static const Row *initialised_row(const Unit *unit, const Token *brace) {
  BraceTarget target = brace_target(unit, brace);
  if (target.written.first)
    return lookup_type_row(unit, target.written.end - 1);
  return target.typed.first < target.typed.end ? type_row(unit, type_of(unit, target.typed)) : NULL;
}

static bool is_reordered(const Token *token) {
  return token->entry->name && ROW_GET(token->entry->name, ORDER);
}

void rule_field_order(const Unit *unit, Changes *changes) {
  if (!unit->holds_cuda || !search_may_find(&(Search){.unit = unit, .wanted = is_reordered}))
    return;
  FOR_EACH_TOKEN (token, unit->source) {
    const Row *row =
        holds_values(token) && has_positional_value(token) ? initialised_row(unit, token) : NULL;
    if (row && ROW_GET(row, ORDER) && !is_copy(unit, token, row))
      report(changes, range_of(token, token), SEVERITY_WARNING, "field-order",
             row->note ? row->note : "Start from {} and assign each field by name.",
             "'%s' is initialised by position, and HIP orders its fields differently", row->cuda);
  }
}
