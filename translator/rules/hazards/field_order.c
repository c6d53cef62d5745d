// Some HIP structures hold CUDA's fields in another order, so values given by position land in
// the wrong ones. All zeros are safe, and so are designators.
#include "reader/shapes.h"
#include "rules/rule.h"

static bool has_positional_value(const Token *brace) {
  FOR_EACH_IN (token, inside(brace)) {
    if (token_is(token, ".") && token_in(token - 1, "{ ,"))
      return false;
    if (!token_in(token, "{ } , 0 NULL nullptr"))
      return true;
  }
  return false;
}

static bool is_copy(const Unit *unit, const Token *brace, const Row *row) {
  const Definition *value = brace->partner == brace + 2 ? lookup(unit, brace + 1) : NULL;
  return value && value->type && lookup_type_row(unit, value->type) == row;
}

void rule_field_order(const Unit *unit, Changes *changes) {
  if (!unit->holds_cuda)
    return;
  FOR_EACH_TOKEN (token, unit->source) {
    Shape shape = token_is(token, "{") ? shape_initialised(unit, token) : (Shape){0};
    const Row *row = shape.type && !shape.is_pointer ? lookup_type_row(unit, shape.type) : NULL;
    if (row && ROW_GET(row, ORDER) && has_positional_value(token) && !is_copy(unit, token, row))
      report(changes, range_of(token, token), SEVERITY_WARNING, "field-order",
             row->note ? row->note : "Start from {} and assign each field by name.",
             "'%s' is initialised by position, and HIP orders its fields differently", row->cuda);
  }
}
