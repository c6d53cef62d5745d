#include "rules/hazards/capability.h"

#include "rules/hazards/threads.h"

enum { FIRST_WITH_TENSOR_CORES = 7 };

// What `major * 10` or `major << 4` multiplies it by.
static gint64 scale_of(const Unit *unit, const Token *major) {
  gint64 factor;
  if (!token_in(major + 1, "* <<") || !lookup_value(unit, (Tokens){major + 2, major + 3}, &factor))
    return 1;
  return token_is(major + 1, "*") ? CLAMP(factor, 1, 100) : 1 << CLAMP(factor, 0, 8);
}

static bool tests_for_old_gpu(const Unit *unit, const Token *sign, gint64 scale) {
  gint64 bound;
  return token_in(sign, "< <= > >= ==") && sign[1].kind == TOKEN_NUMBER &&
         lookup_value(unit, (Tokens){sign + 1, sign + 2}, &bound) &&
         bound < (FIRST_WITH_TENSOR_CORES - token_in(sign, "> <=")) * scale;
}

// `version = major * 10 + minor;`, for a local that is then only compared with an old GPU's.
static bool builds_harmless_version(const Unit *unit, Occurrences *words, const Token *major,
                                    gint64 scale) {
  const Token *sign = tokens_find((Tokens){statement_start(major), major}, "=");
  const Definition *version = sign ? lookup(unit, sign - 1) : NULL;
  if (!version || !version->owner || is_parameter(version))
    return false;
  FOR_EACH_LATER (token, words, sign - 1, version->owner->body.end)
    if (token > major && !tests_for_old_gpu(unit, token + 1, scale))
      return false;
  return true;
}

// Set, printed, or as in `major < 6` and `(major << 4) + minor >= 0x35`.
static bool is_harmless_use(const Unit *unit, Occurrences *words, const Token *major) {
  gint64 scale = scale_of(unit, major);
  const Token *sign = major + 1;
  while (scale > 1 && sign->kind != TOKEN_END && !token_in(sign, "< <= > >= == ; , && ||"))
    sign++;
  return token_is(sign, "=") || is_printed(major) || tests_for_old_gpu(unit, sign, scale) ||
         (token_is(sign, ";") && builds_harmless_version(unit, words, major, scale));
}

static bool is_field_of_own_type(const Unit *unit, const Token *field) {
  const Token *name;
  const Definition *object =
      match(field, "@ $name (...)|[...]? .|-> ^", &name) ? lookup(unit, name) : NULL;
  return object && object->type && !template_close(object->type + 1) &&
         !token_is(object->type, "auto") && !lookup_type_row(unit, object->type);
}

// For a call that starts `query(&major,` with a local `major`; or with a member of a local
// structure that a library defines, which is only handed on.
static bool answer_is_harmless(const Unit *unit, Occurrences *words, const Token *open) {
  const Token *variable;
  const Definition *answer =
      open && match(open, "( & @ $name", &variable) ? lookup(unit, variable) : NULL;
  if (!answer || !answer->owner || is_parameter(answer))
    return false;
  const Token *name = expression_end(open + 1) - 1;
  bool is_member = name != variable;
  if (is_member && (!token_is(name - 1, ".") || !answer->type || lookup(unit, answer->type) ||
                    token_is(answer->type, "auto")))
    return false;
  FOR_EACH_LATER (token, words, name, answer->owner->body.end)
    if (token_in(token - 1, ". ->") == is_member && !is_harmless_use(unit, words, token))
      return false;
  return true;
}

bool capability_is_harmless(const Unit *unit, Occurrences *words, const Use *use) {
  if (use->row->kind == KIND_FUNCTION)
    return !token_is(use->last + 1, "(") || answer_is_harmless(unit, words, use->last + 1);
  if (use->row->kind != KIND_FIELD)
    return answer_is_harmless(unit, words, use->first->parent);
  return is_field_of_own_type(unit, use->last) || is_harmless_use(unit, words, use->last);
}
