#include "rules/shared/one_vendor.h"

#include "rules/rule.h"

static const char *unless_amd(const Unit *unit) {
  return neutral_macro(unit->settings->neutral, "UNLESS_AMD");
}

const char *if_amd(const Unit *unit, Changes *changes, const Token *token) {
  need(changes, token, HIP_RUNTIME_HEADER);
  return neutral_macro(unit->settings->neutral, "IF_AMD");
}

static char *hidden(const Unit *unit, Range range) {
  return g_strdup_printf("%s(%.*s)", unless_amd(unit), (int)(range.end - range.begin),
                         unit->source->text + range.begin);
}

void hide_from_amd(const Unit *unit, Changes *changes, const Token *first, const Token *last) {
  g_autofree char *text = hidden(unit, range_of(first, last));
  need(changes, first, HIP_RUNTIME_HEADER);
  edit(changes, range_of(first, last), EDIT_ADAPTED, "%s", text);
}

void amd_rewrite_begin(const Unit *unit, Changes *changes, const Token *first, const Token *last) {
  if (!unit->settings->neutral)
    return;
  g_autofree char *text = hidden(unit, range_of(first, last));
  edit(changes, range_at(first->offset), EDIT_ADAPTED, "%s %s(", text,
       if_amd(unit, changes, first));
}

void amd_rewrite_end(const Unit *unit, Changes *changes, const Token *last) {
  if (unit->settings->neutral)
    edit(changes, range_at(last->end), EDIT_ADAPTED, ")");
}

void close_hidden_from_amd(const Unit *unit, Changes *changes) {
  const char *name = unit->settings->neutral ? unless_amd(unit) : NULL;
  if (name)
    FOR_EACH_TOKEN (token, unit->source)
      if (token_is(token, name) && token_is(token + 1, "(") && token[1].partner)
        changes_close(changes, range_of(token, token[1].partner));
}
