// nvcc preprocesses twice, so a macro can expand to a directive:
//
//   #define UNROLLED #pragma unroll
#include "reader/match.h"
#include "rules/rule.h"

void rule_macro_pragmas(const Unit *unit, Changes *changes) {
  changes->reason = "Only nvcc takes a #pragma from a macro; _Pragma is the standard form.";
  FOR_EACH_DIRECTIVE (directive, unit->source) {
    const Token *first = directive->body ? match(directive->body, "# pragma") : NULL;
    if (!first || first->kind == TOKEN_END || is_macro_parameter(first - 1))
      continue;
    g_autoptr(GString) text = g_string_new("");
    const Token *token = first;
    for (; token->kind != TOKEN_END; token++)
      g_string_append_printf(text, token > first && token[-1].end < token->offset ? " %s" : "%s",
                             token->text);
    g_string_replace(text, "\\", "\\\\", 0);
    g_string_replace(text, "\"", "\\\"", 0);
    Range range = range_of(directive->body, token - 1);
    edit(changes, range, EDIT_ADAPTED, "_Pragma(\"%s\")", text->str);
    changes_close(changes, range);
  }
}
