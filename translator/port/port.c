#include "port/port.h"

#include "port/fallbacks.h"
#include "port/shim_limits.h"
#include "rules/rule.h"

static const struct {
  const char *name;
  void (*apply)(const Unit *unit, Changes *changes);
} rules[] = {
#define RULE(name) {#name, rule_##name},
#include "rules/rule_list.h"
};

// Code that no GPU build compiles cannot fail the port.
static void soften_dead_code(const Unit *unit, Changes *changes) {
  FOR_EACH (Finding, finding, changes->findings)
    if (finding->severity == SEVERITY_ERROR &&
        unit->branch_uses[source_branch_at(unit->source, finding->range.begin)->index].dead)
      finding->severity = SEVERITY_WARNING;
}

static Changes *run_rules(const Unit *unit, const char *runtime_prefix) {
  Changes *changes = changes_new(unit->source, runtime_prefix);
  for (size_t i = 0; i < G_N_ELEMENTS(rules); i++) {
    changes->rule = rules[i].name;
    changes->reason = NULL;
    rules[i].apply(unit, changes);
  }
  soften_dead_code(unit, changes);
  return changes;
}

static guint row_index(const Unit *unit, const Row *row) {
  return row - (const Row *)(void *)table_rows(unit->table)->data;
}

static void note_name(Result *result, const Unit *unit, const Row *row, guint offset) {
  NameUse name = {row_index(unit, row), offset};
  g_array_append_val(result->names, name);
}

static void fill(Result *result, const Unit *unit, Changes *changes) {
  result_take_changes(result, changes);
  GHashTableIter each;
  g_hash_table_iter_init(&each, changes->rows);
  for (void *row; g_hash_table_iter_next(&each, &row, NULL);)
    g_array_append_val(result->rows, (guint){row_index(unit, row)});
  append_keys(result->headers, unit->header_paths);
  FOR_EACH (const Use, use, unit->uses)
    note_name(result, unit, use->row, use->first->offset);
  FOR_EACH_DIRECTIVE (directive, unit->source) {
    const Row *header = file_toolkit_include(unit->file, unit->table, directive);
    if (header && !unit->branch_uses[directive->branch->index].nvidia_only)
      note_name(result, unit, header, directive->header.offset);
  }
}

static bool translate(Project *project, File *file, const char *runtime_prefix, Result *result,
                      GError **error) {
  g_autoptr(Fallbacks) fallbacks = fallbacks_new(file->source);
  for (;;) {
    g_autoptr(Unit) unit = unit_read(project, file, fallbacks_kept(fallbacks));
    g_autoptr(Changes) changes = run_rules(unit, runtime_prefix);
    if (fallbacks_choose(fallbacks, unit, changes))
      continue;
    fallbacks_report(fallbacks, changes);
    if (unit->settings->shim)
      shim_report_edits(unit, changes);
    if (!changes_finish(changes, error))
      return false;
    fill(result, unit, changes);
    return true;
  }
}

Result *port_file(Project *project, File *file, const char *runtime_prefix) {
  Result *result = result_new();
  g_autoptr(GError) error = NULL;
  result->original = file->source ? g_bytes_ref(file->source->bytes) : NULL;
  if (file->mentions_cuda)
    project_lex(project, &file, 1);
  if (file->source)
    g_array_append_vals(result->comments, file->source->comments->data,
                        file->source->comments->len);
  // The lexer may find that only its comments do.
  if (file->error ||
      (file->mentions_cuda && !translate(project, file, runtime_prefix, result, &error)))
    result->error = g_strdup((error ? error : file->error)->message);
  return result;
}
