// Applies --rename and --ext to the project's own names and includes. A name must change
// everywhere or nowhere, so this rule runs last and also reaches what the others have closed or
// rewritten. Only `cuport: off` and `cuport: skip` hold it back.
#include "base/embedded.h"
#include "reader/own_words.h"
#include "rules/rule.h"
#include "rules/shared/marked_lines.h"

// A map from each word that changes to its new spelling.
static GHashTable *find_renamed(const Unit *unit) {
  GHashTable *renamed = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
  FOR_EACH_TOKEN (token, unit->source) {
    if (!is_own_word(unit->table, token))
      continue;
    g_autofree char *word = rename_word(unit->settings->renames, token->text);
    if (!token_is(token, word))
      g_hash_table_insert(renamed, (char *)token->text, g_steal_pointer(&word));
  }
  return renamed;
}

// For text that has no tokens. Paths are left alone.
static char *rename_in_text(GHashTable *renamed, const char *text, size_t size) {
  GString *result = g_string_new("");
  for (size_t at = 0, end; at < size; at = end) {
    for (end = at + 1; end < size && is_word_byte(text[at]) && is_word_byte(text[end]);)
      end++;
    g_autofree char *word = g_strndup(text + at, end - at);
    const char *new = end < size &&text[end] == '/' ? NULL : g_hash_table_lookup(renamed, word);
    g_string_append(result, new ? new : word);
  }
  return g_string_free(result, FALSE);
}

static void rename_in_edits(Changes *changes, GHashTable *renamed) {
  FOR_EACH (Edit, each, changes->edits) {
    g_autofree char *text = rename_in_text(renamed, each->text, strlen(each->text));
    each->text = g_string_chunk_insert(changes->strings, text);
    changes_close(changes, each->range);
  }
}

// So that `#endif // CUDA_IO_H` still names its guard.
static void rename_in_comments(const Source *source, Changes *changes, GHashTable *renamed) {
  FOR_EACH (const Range, comment, source->comments) {
    g_autofree char *old = g_strndup(source->text + comment->begin, comment->end - comment->begin);
    g_autofree char *new = rename_in_text(renamed, old, strlen(old));
    if (!g_str_equal(old, new))
      edit(changes, *comment, EDIT_MECHANICAL, "%s", new);
  }
}

// A header outside the tree keeps its name. One in quotes that is not found may be generated.
static bool is_renamed_header(const Unit *unit, const Directive *include) {
  const char *path = unit->file->own_includes[include - unit->source->directives];
  const char *root = unit->settings->tree_root;
  if (path)
    return !root || path_below(path, root);
  return !include->header.angled && !toolkit_header_row(unit->table, include->header.name) &&
         !embedded_runtime_part(include->header.name);
}

static void rename_include(const Unit *unit, Changes *changes, const Directive *include) {
  const HeaderName *header = &include->header;
  g_autofree char *name = rename_path(unit->settings->renames, header->name, false);
  if (!g_str_equal(name, header->name) && is_renamed_header(unit, include))
    edit(changes, (Range){header->offset, header->offset + strlen(header->name)}, EDIT_MECHANICAL,
         "%s", name);
}

void rule_renames(const Unit *unit, Changes *changes) {
  changes->reason = "--rename or --ext asks for it.";
  if (!renames_concern(unit->settings->renames, unit->source->text, unit->source->size))
    return;
  g_autoptr(GHashTable) renamed = find_renamed(unit);
  changes_reopen(changes);
  close_marked_lines(unit->source, changes);
  rename_in_edits(changes, renamed);
  rename_in_comments(unit->source, changes, renamed);
  FOR_EACH_TOKEN (token, unit->source) {
    const char *word = g_hash_table_lookup(renamed, token->text);
    if (word && is_own_word(unit->table, token))
      edit(changes, range_of(token, token), EDIT_MECHANICAL, "%s", word);
  }
  FOR_EACH_DIRECTIVE (directive, unit->source)
    if (directive->header.name)
      rename_include(unit, changes, directive);
}
