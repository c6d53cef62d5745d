#include "rules/shared/braced_values.h"

guint members_of(const Unit *unit, const Token *type) {
  guint length = vector_length(lookup_type(unit, type));
  return length && lookup_type_row(unit, type) ? length : 0;
}

static ValueKind kind_within(const Unit *unit, Tokens value, int depth) {
  ValueKind kind = VALUE_SCALAR;
  FOR_EACH_IN (token, value) {
    if (token->kind != TOKEN_WORD || token_in(token, "true false"))
      continue;
    if (token_in(token + 1, ". ->") && token_in(token + 2, "x y z w")) {
      token += 2;
      continue;
    }
    const Definition *name = lookup(unit, token);
    if (name && name->kind == DEFINES_MACRO && !name->parameters && depth < LOOKUP_DEPTH / 2) {
      if (tokens_find(name->body, ", {") ||
          kind_within(unit, name->body, depth + 1) != VALUE_SCALAR)
        kind = VALUE_UNKNOWN;
      continue;
    }
    bool is_variable = name && name->kind == DEFINES_VARIABLE && !token_in(token - 1, ". -> ::");
    const Token *type = is_variable && name->type ? name->type : token;
    if (members_of(unit, type) && token + 1 == value.end && token == value.first)
      return VALUE_VECTOR;
    if (members_of(unit, type) || !type_size(unit, type))
      kind = VALUE_UNKNOWN;
  }
  return kind;
}

ValueKind value_kind(const Unit *unit, Tokens value) { return kind_within(unit, value, 0); }

bool is_one_value(const Unit *unit, Tokens value) {
  for (const Token *token = value.first; token < value.end; token = token_after(token)) {
    const Definition *macro = lookup(unit, token);
    if (token_in(token, "... __VA_ARGS__") ||
        (macro && macro->kind == DEFINES_MACRO &&
         expression_end(macro->body.first) != macro->body.end))
      return false;
  }
  return true;
}

int designated_member(Tokens value) {
  if (!token_is(value.first, ".") || !token_in(value.first + 1, "x y z w") ||
      !token_is(value.first + 2, "="))
    return -1;
  return (int)strcspn("xyzw", value.first[1].text);
}
