#include "rules/capability.h"

#include "reader/threads.h"

enum { FIRST_WITH_TENSOR_CORES = 7 };

// `major < 6`, `major * 10 + minor >= 35` or `(major << 4) + minor < 0x35`.
static bool is_tested_for_age(const Unit *unit, const Token *major) {
  gint64 scale = 1, bound;
  const Token *sign = major + 1;
  if (token_in(sign, "* <<") && lookup_value(unit, (Tokens){sign + 1, sign + 2}, &scale) &&
      scale >= 0 && scale <= (token_is(sign, "*") ? 100 : 8)) {
    scale = token_is(sign, "*") ? scale : 1 << scale;
    while (sign->kind != TOKEN_END && !token_in(sign, "< <= > >= == ; , && ||"))
      sign++;
  }
  return token_in(sign, "< <= > >= ==") && sign[1].kind == TOKEN_NUMBER &&
         lookup_value(unit, (Tokens){sign + 1, sign + 2}, &bound) &&
         bound < (FIRST_WITH_TENSOR_CORES - token_in(sign, "> <=")) * scale;
}

static bool is_idle(const Unit *unit, const Token *major) {
  return token_is(major + 1, "=") || (major->parent && name_suggests(major->parent - 1, "print")) ||
         is_tested_for_age(unit, major);
}

static bool is_foreign_field(const Unit *unit, const Token *field) {
  const Token *name = token_in(field - 2, ") ]") ? token_before(field - 1) - 1 : field - 2;
  const Definition *object = lookup(unit, name);
  return object && object->type && !template_close(object->type + 1) &&
         !token_is(object->type, "auto") && !lookup_type_row(unit, object->type);
}

// For a call that starts `query(&major,` with a local `major`; or with a member of a local
// structure that a library defines, which is only handed on.
static bool answer_is_idle(const Unit *unit, const Token *open) {
  const Definition *answer = open && token_is(open + 1, "&") ? lookup(unit, open + 2) : NULL;
  if (!answer || !answer->owner || answer->name < answer->owner->body.first)
    return false;
  const Token *name = expression_end(open + 1) - 1;
  bool is_member = name != open + 2;
  if (is_member && (!token_is(name - 1, ".") || !answer->type || lookup(unit, answer->type) ||
                    token_is(answer->type, "auto")))
    return false;
  FOR_EACH_IN (token, ((Tokens){name + 1, answer->owner->body.end}))
    if (token_is(token, name->text) && token_in(token - 1, ". ->") == is_member &&
        !is_idle(unit, token))
      return false;
  return true;
}

bool capability_is_harmless(const Unit *unit, const Use *use) {
  if (use->row->kind == KIND_FUNCTION)
    return !token_is(use->last + 1, "(") || answer_is_idle(unit, use->last + 1);
  if (use->row->kind != KIND_FIELD)
    return answer_is_idle(unit, use->first->parent);
  return is_foreign_field(unit, use->last) || is_idle(unit, use->last);
}
