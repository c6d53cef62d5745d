// Toolkit headers that are named outside an #include: in `__has_include(...)`, or as the body of
// a macro that is then included.
#include "rules/rule.h"
#include "rules/shared/neutral_tests.h"
#include "rules/spelling.h"

static void port_mention(const Unit *unit, Changes *changes, const Token *open, bool is_included) {
  guint length;
  if (!header_name_at(unit->source, open, &length))
    return;
  g_autofree char *name = g_strndup(unit->source->text + open->offset + 1, length);
  const Row *row = toolkit_header_row(unit->table, name);
  Range range = {open->offset, open->offset + length + 2};
  if (row && row->hip && is_included)
    note_spelt(unit, changes, open, row);
  if (row && row_renames(row) && unit->settings->neutral && !is_included)
    neutral_has_include(changes, open, changes_spell_header(changes, row->hip, true));
  else if (row && row_renames(row))
    edit(changes, range, EDIT_MECHANICAL, "%s",
         spell_include(unit, changes, row, *open->text == '<'));
  else if (row && !row->hip && is_included)
    report(changes, range, SEVERITY_ERROR, "unsupported-header", row->note,
           "'%s' has no HIP equivalent", name);
  changes_close(changes, range);
}

static void port_included_macro(const Unit *unit, Changes *changes, const Token *name) {
  for (const Definition *each = definitions_get(file_definitions(unit->file), NULL, name); each;
       each = each->earlier)
    if (each->kind == DEFINES_MACRO)
      port_mention(unit, changes, each->body.first, true);
}

void rule_header_mentions(const Unit *unit, Changes *changes) {
  changes->reason =
      "A header of the toolkit is named outside an #include, and must follow the port.";
  g_autoptr(GHashTable) macros = g_hash_table_new(g_str_hash, g_str_equal);
  FOR_EACH_DIRECTIVE (directive, unit->source) {
    if (directive->kind == DIRECTIVE_INCLUDE && directive->operand->kind == TOKEN_WORD &&
        g_hash_table_add(macros, (char *)directive->operand->text))
      port_included_macro(unit, changes, directive->operand);
    if (directive->opens && !unit->branch_uses[directive->opens->index].as_written)
      for (const Token *token = directive->operand; token->kind != TOKEN_END; token++)
        if (token_is(token, "__has_include") && token_is(token + 1, "("))
          port_mention(unit, changes, token + 2, false);
  }
}
