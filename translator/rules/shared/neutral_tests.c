#include "rules/shared/neutral_tests.h"

#include "rules/rule.h"
#include "rules/spelling.h"

static bool says_already(const Changes *changes, const Directive *directive, const char *hip) {
  guint begin = directive->hash->offset;
  return memmem(changes->source->text + begin, directive->end - begin, hip, strlen(hip)) != NULL;
}

static void test_both(Changes *changes, const Token *name, const char *hip) {
  const Token *keyword = name - 1 - token_is(name - 1, "(");
  const Token *last = name + token_is(name - 1, "(");
  if (token_is(keyword, "defined")) {
    edit(changes, range_of(keyword, last), EDIT_ADAPTED, "(defined(%s) || defined(%s))", name->text,
         hip);
    return;
  }
  bool negated = g_str_has_suffix(keyword->text, "ndef");
  edit(changes, range_of(keyword, last), EDIT_ADAPTED, "%s %sdefined(%s) %sdefined(%s)",
       g_str_has_prefix(keyword->text, "el") ? "elif" : "if", negated ? "!" : "", name->text,
       negated ? "&& !" : "|| ", hip);
}

// So that `#endif // __CUDACC__` still names its guard.
static void follow_in_comments(Changes *changes, const Token *name, const char *macro) {
  const Source *source = changes->source;
  const Branch *chain = name->directive->opens->first;
  const Range *comment = (const Range *)(void *)source->comments->data;
  const Range *end = comment + source->comments->len;
  for (const Directive *closer = name->directive + 1;
       comment && closer < source->directives + source->directive_count; closer++) {
    bool is_last = closer->kind == DIRECTIVE_ENDIF && closer->branch == chain->parent;
    if (!is_last && !(closer->opens && closer->opens->first == chain))
      continue;
    while (comment < end && comment->begin < closer->hash->offset)
      comment++;
    if (comment < end && comment->begin < closer->end) {
      g_autoptr(GString) text =
          g_string_new_len(source->text + comment->begin, comment->end - comment->begin);
      if (g_string_replace(text, name->text, macro, 0))
        edit(changes, *comment, EDIT_MECHANICAL, "%s", text->str);
      changes_close(changes, *comment);
    }
    if (is_last)
      return;
  }
}

void neutral_presence_test(const Unit *unit, Changes *changes, const Use *use, const char *hip) {
  const Neutral *neutral = unit->settings->neutral;
  const Token *name = use->first;
  if (ROW_GET(use->row, COMPILER) || ROW_GET(use->row, DEVICE_PASS)) {
    const char *macro = ROW_GET(use->row, COMPILER) ? neutral_guard(neutral)
                                                    : neutral_macro(neutral, "DEVICE_CODE");
    edit(changes, range_of(name, name), EDIT_MECHANICAL, "%s", macro);
    follow_in_comments(changes, name, macro);
    need(changes, name, HIP_RUNTIME_HEADER);
  } else if (!says_already(changes, name->directive, hip)) {
    test_both(changes, name, hip);
  }
}

void neutral_has_include(Changes *changes, const Token *open, const char *hip) {
  const Token *close = open[-1].partner;
  if (!close || says_already(changes, open->directive, hip))
    return;
  edit(changes, range_at(open[-2].offset), EDIT_ADAPTED, "(");
  edit(changes, range_at(close->end), EDIT_ADAPTED, " || __has_include(%s))", hip);
}

bool neutral_setting(const Unit *unit, Changes *changes, const Use *use) {
  const Source *source = unit->source;
  const Directive *directive = use->first->directive;
  if (!unit->settings->neutral || !directive || use->first != directive->operand ||
      use->row->kind != KIND_MACRO || !needs_neutral_macro(unit->settings, use->row) ||
      (directive->body && directive->body->kind == TOKEN_WORD))
    return false;
  const char *hip = spell_row(unit, use->row).hip;
  const Directive *next = directive + 1;
  if (next < source->directives + source->directive_count && token_is(next->operand, hip))
    return true;
  g_autofree char *rest = g_strndup(source->text + use->last->end, directive->end - use->last->end);
  edit(changes, range_at(directive->end), EDIT_ADAPTED, "%s#%s %s%s",
       g_str_has_suffix(rest, "\n") ? "" : source->newline, directive->hash[1].text, hip, rest);
  return true;
}
