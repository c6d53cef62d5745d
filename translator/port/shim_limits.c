#include "port/shim_limits.h"

#include "rules/spelling.h"

// `namespace cub { using cuport::cub32::WarpReduce; }` needs both to end alike.
static bool can_declare_in_namespace(const Table *table, const Settings *settings, const Row *row) {
  const char *tail = strstr(row->cuda, "::");
  g_autofree char *name = g_strndup(row->cuda, tail - row->cuda);
  const Row *outer = table_row(table, name, KIND_NAMESPACE);
  return outer && row_renames(outer) &&
         (row_carrier(table, settings, row) == outer ||
          (!strstr(tail + 2, "::") && g_str_has_suffix(spell_for_hip(settings, row).hip, tail)));
}

// Defining warpSize would break `prop.warpSize`, and with the compiler's macros ROCm's libraries
// would take the build for NVIDIA's.
bool shim_can_define(const Table *table, const Settings *settings, const Row *row) {
  const char *hip = spell_for_hip(settings, row).hip;
  if (!hip || g_str_equal(hip, row->cuda))
    return false;
  if (strstr(row->cuda, "::"))
    return can_declare_in_namespace(table, settings, row);
  if (row->kind == KIND_MACRO)
    return !g_str_has_prefix(row->cuda, "__CUDACC") && !g_str_equal(hip, "__HIP__") &&
           !ROW_GET(row, COMPILER) && !ROW_GET(row, DEVICE_PASS);
  return row->kind < KIND_FIELD && row->kind != KIND_VARIABLE;
}

// A map from the end of each use that the shim serves to the use.
static GHashTable *find_served(const Unit *unit) {
  GHashTable *served = g_hash_table_new(NULL, NULL);
  FOR_EACH (Use, use, unit->uses) {
    const Directive *directive = use->first->directive;
    bool is_set_here = directive && !directive->opens && !is_code(use->first);
    if (shim_can_define(unit->table, unit->settings, use->row) &&
        !(is_set_here && use->row->kind == KIND_MACRO))
      g_hash_table_insert(served, GUINT_TO_POINTER(use->last->end), use);
  }
  return served;
}

static bool is_served(const Unit *unit, GHashTable *served, const Edit *each) {
  const BranchUse *branch =
      &unit->branch_uses[source_branch_at(unit->source, each->range.begin)->index];
  if (branch->dead ||
      in_list(each->rule, "includes added_includes kernel_arguments pasted_name header_mentions"))
    return true;
  return in_list(each->rule, "identifiers conditional") && each->range.begin < each->range.end &&
         g_hash_table_contains(served, GUINT_TO_POINTER(each->range.end));
}

static Range lines_around(const Source *source, Range range) {
  const char *newline = memchr(source->text + range.end, '\n', source->size - range.end);
  return (Range){source_line_start(source, range.begin),
                 newline ? (guint)(newline - source->text) : source->size};
}

static void report_lines(Changes *changes, Range first, Range lines) {
  g_autofree char *ported = changes_render(changes, lines);
  bool is_short = !strchr(ported, '\n') && strlen(ported) < 200;
  g_autofree char *advice =
      is_short
          ? g_strconcat("For AMD, write: ", g_strstrip(g_strdelimit(ported, "\t\r\033", ' ')), NULL)
          : g_strdup("'cuport port' prints this file with the edit.");
  report(changes, first, SEVERITY_ERROR, "shim-limit", advice,
         "no macro can port this, so the source needs an edit");
}

// A source may include a library for NVIDIA alone, and use it in code for both.
static void note_libraries(const Unit *unit, Changes *changes) {
  g_autoptr(GHashTable) used = g_hash_table_new(g_str_hash, g_str_equal);
  FOR_EACH (const Use, use, unit->uses)
    g_hash_table_add(used, (char *)use->row->library);
  FOR_EACH_POINTER (const File, file, unit->files)
    FOR_EACH_DIRECTIVE (directive, file->source) {
      const Row *header = file_toolkit_include(file, unit->table, directive);
      if (header && g_hash_table_contains(used, header->library))
        g_hash_table_add(changes->rows, (Row *)header);
    }
}

void shim_report_edits(const Unit *unit, Changes *changes) {
  note_libraries(unit, changes);
  g_autoptr(GHashTable) served = find_served(unit);
  g_autoptr(GArray) left = NEW_ARRAY(Edit);
  FOR_EACH (const Edit, each, changes->edits)
    if (!is_served(unit, served, each))
      g_array_append_val(left, *each);
  g_array_set_size(changes->edits, 0);
  g_array_append_vals(changes->edits, left->data, left->len);
  changes_reopen(changes);
  FOR_EACH (const Edit, each, left) {
    Range lines = lines_around(unit->source, each->range);
    report_lines(changes, each->range, lines);
    changes_close(changes, lines);
  }
  g_array_set_size(changes->edits, 0);
}
