#include "rules/shared/type_text.h"

#include "rules/spelling.h"

const char *spell_type(const Unit *unit, const Token *type) {
  const Token *first = token_is(type - 1, "::") ? postfix_start(type) : NULL;
  first = first ? first - token_is(first - 1, "typename") : type;
  const Token *close = template_close(type + 1);
  g_autoptr(GString) text = g_string_new("");
  for (const Token *token = first; token <= (close ? close : type); token++) {
    const Row *row = token->entry ? token->entry->name : NULL;
    const char *name = row && row->kind == KIND_TYPE ? spell_row(unit, row).name : NULL;
    if (token > first && token[-1].end < token->offset)
      g_string_append_c(text, ' ');
    g_string_append(text, name ? name : token->text);
  }
  return g_intern_string(text->str);
}
