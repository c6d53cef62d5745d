// Points each include of a toolkit header at the HIP one. Several CUDA headers share a HIP twin,
// so a line that would only repeat the one above it is dropped.
#include "base/embedded.h"
#include "rules/rule.h"
#include "rules/spelling.h"

static bool is_alone_on_line(const Source *source, const Directive *directive, guint name_end) {
  guint begin = source_line_start(source, directive->hash->offset);
  for (guint at = begin; at < directive->end; at++)
    if ((at < directive->hash->offset || at >= name_end) && !g_ascii_isspace(source->text[at]))
      return false;
  return source->text[directive->end - 1] == '\n';
}

// In a neutral port, an include by macro follows the header that defines the macro.
static bool stands_for(const Settings *settings, const Row *above, const Row *header) {
  if (!settings->neutral || embedded_runtime_part(header->hip))
    return g_strcmp0(above->hip, header->hip) == 0;
  return is_runtime_header(header) &&
         (is_runtime_header(above) || needs_neutral_macro(settings, above));
}

static bool repeats(const Unit *unit, const Changes *changes, const Directive *directive,
                    const Row *header) {
  for (const Directive *above = directive - 1;
       above >= unit->source->directives && above->kind == DIRECTIVE_INCLUDE; above--) {
    const Row *row = file_toolkit_include(unit->file, unit->table, above);
    if (row && stands_for(unit->settings, row, header) &&
        !changes_is_closed(changes, above->header.offset))
      return true;
  }
  return false;
}

static void replace(const Unit *unit, Changes *changes, const Directive *directive,
                    const Row *row) {
  const HeaderName *header = &directive->header;
  Range name = {header->offset - 1, header->offset + strlen(header->name) + 1};
  if (changes_is_closed(changes, name.begin))
    return;
  const char *operand = spell_include(unit, changes, row, header->angled);
  bool joins = is_word_byte(*operand) && is_word_byte(unit->source->text[name.begin - 1]);
  if (repeats(unit, changes, directive, row) && is_alone_on_line(unit->source, directive, name.end))
    edit(changes, (Range){source_line_start(unit->source, name.begin), directive->end},
         EDIT_MECHANICAL, "%s", "");
  else
    edit(changes, name, embedded_runtime_part(row->hip) ? EDIT_ADAPTED : EDIT_MECHANICAL, "%s%s",
         joins ? " " : "", operand);
}

void rule_includes(const Unit *unit, Changes *changes) {
  changes->reason =
      "ROCm has no header that serves as this one does, so the runtime's takes its place.";
  FOR_EACH_DIRECTIVE (directive, unit->source) {
    const Row *row = file_toolkit_include(unit->file, unit->table, directive);
    if (row && row_renames(row))
      replace(unit, changes, directive, row);
    if (row && row->hip) {
      need(changes, directive->hash, ROW_GET(row, NEEDS));
      note_spelt(unit, changes, directive->hash, row);
    }
    const EmbeddedFile *part =
        directive->header.name ? embedded_runtime_part(directive->header.name) : NULL;
    if (part)
      g_hash_table_add(changes->parts, g_strdup(embedded_part_name(part)));
  }
}
