#include "port/port.h"

#include "port/conditions.h"
#include "port/fallbacks.h"
#include "port/shim_limits.h"
#include "reader/facts.h"
#include "rules/rule.h"

static const struct {
  const char *name;
  void (*apply)(const Unit *unit, Changes *changes);
} rules[] = {
#define RULE(name) {#name, rule_##name},
#include "rules/rule_list.h"
};

// In a file that already builds for AMD, only these rules may edit: they touch nothing that
// compiles.
#define FOR_WHAT_IS_LEFT                                                                           \
  "off_regions launches pasted_name header_mentions kernel_arguments inline_ptx identifiers "      \
  "includes unsupported_name mixed_warp_width constant_warp_size added_includes renames"

// A file with no CUDA of its own may still use a header's macro, or its alias of a vector.
#define FOR_BORROWED_CUDA                                                                          \
  "off_regions hidden_arguments pasted_name vector_initialiser pytorch_hipify"

static bool is_needless(const char *rule, const Unit *unit, const Changes *changes) {
  return !unit->file->mentions_cuda && !in_list(rule, FOR_BORROWED_CUDA) &&
         !(changes->edits->len && g_str_equal(rule, "added_includes"));
}

static bool has_cuda_left(const Unit *unit) {
  FOR_EACH (const Use, use, unit->uses)
    if (row_renames(use->row) && unit_branch_use(unit, use->first)->taken[BUILD_AMD_DEVICE] == YES)
      return !project_own_port(unit->project)->renames_in_build;
  return false;
}

static Changes *run_rules(const Unit *unit, const char *runtime_prefix) {
  Changes *changes = changes_new(unit->source, runtime_prefix);
  for (size_t i = 0; i < G_N_ELEMENTS(rules); i++) {
    if (is_needless(rules[i].name, unit, changes))
      continue;
    bool may_edit = unit->role == FILE_IN_CUDA || in_list(rules[i].name, FOR_WHAT_IS_LEFT);
    // What the tree's own port builds is its owners' work; what it does not yet build is checked.
    if (!may_edit && unit->role >= FILE_HAND_PORTED && !has_cuda_left(unit))
      continue;
    guint edits = changes->edits->len, needs = changes->needs->len;
    changes->rule = rules[i].name;
    changes->reason = NULL;
    rules[i].apply(unit, changes);
    if (!may_edit) {
      g_array_set_size(changes->edits, edits);
      g_array_set_size(changes->needs, needs);
    }
  }
  weigh_by_conditions(unit, changes);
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
  FOR_EACH (const Use, use, unit->uses)
    note_name(result, unit, use->row, use->first->offset);
  FOR_EACH_DIRECTIVE (directive, unit->source) {
    const Row *header = file_toolkit_include(unit->file, unit->table, directive);
    if (header && !unit->branch_uses[directive->branch->index].nvidia_only)
      note_name(result, unit, header, directive->header.offset);
  }
}

typedef struct {
  Unit *unit;
  Changes *changes;
  Fallbacks fallbacks;
} Attempt;

static void attempt_clear(Attempt *attempt) {
  g_clear_pointer(&attempt->changes, changes_free);
  g_clear_pointer(&attempt->unit, unit_free);
  fallbacks_clear(&attempt->fallbacks);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Attempt, attempt_clear)

// Ports the file until no further branch is passed by.
static void settle(Attempt *attempt, Project *project, const File *file,
                   const char *runtime_prefix) {
  attempt->fallbacks.source = file->source;
  do {
    g_clear_pointer(&attempt->changes, changes_free);
    g_clear_pointer(&attempt->unit, unit_free);
    attempt->unit = unit_read(project, file, &attempt->fallbacks.detour);
    attempt->changes = run_rules(attempt->unit, runtime_prefix);
  } while (fallbacks_choose(&attempt->fallbacks, attempt->unit, attempt->changes));
}

// The architecture to which the header's own port falls back, or 0.
static int architecture_of(Project *project, const File *header) {
  int *known = file_index(header, "architecture");
  if (!known) {
    g_auto(Attempt) attempt = {0};
    if (may_fall_back(header->source))
      settle(&attempt, project, header, "");
    int found = attempt.fallbacks.detour.architecture;
    found = found ? found : defined_architecture(header->source);
    known = file_keep_index(header, "architecture", g_memdup2(&found, sizeof found), g_free);
  }
  return *known;
}

static bool is_tester(const File *file) {
  return file->mentions_cuda && file->role == FILE_IN_CUDA && tests_architecture(file->source);
}

// The oldest to which one of the headers falls back, if another file of the unit would notice; or
// 0.
static int architecture_of_headers(const Unit *unit) {
  guint testers = 0;
  FOR_EACH_FILE_WHERE (file, unit->files, is_tester)
    testers++;
  int oldest = 0;
  for (guint i = 0; testers > 1 && i + 1 < unit->files->len; i++) {
    int each = architecture_of(unit->project, unit->files->pdata[i]);
    oldest = each && (!oldest || each < oldest) ? each : oldest;
  }
  return oldest;
}

static bool translate(Project *project, File *file, const char *runtime_prefix, Result *result,
                      GError **error) {
  g_auto(Attempt) attempt = {0};
  settle(&attempt, project, file, runtime_prefix);
  int *own = &attempt.fallbacks.detour.architecture,
      inherited = architecture_of_headers(attempt.unit);
  if (inherited && (!*own || inherited < *own)) {
    *own = inherited;
    settle(&attempt, project, file, runtime_prefix);
  }
  fallbacks_finish(&attempt.fallbacks, attempt.unit, attempt.changes);
  if (attempt.unit->settings->shim)
    shim_report_edits(attempt.unit, attempt.changes);
  if (!changes_finish(attempt.changes, error))
    return false;
  fill(result, attempt.unit, attempt.changes);
  return true;
}

Result *port_file(Project *project, File *file, const char *runtime_prefix) {
  Result *result = result_new();
  g_autoptr(GError) error = NULL;
  result->original = file->source ? g_bytes_ref(file->source->bytes) : NULL;
  result->own_port = g_strdup(project_own_port(project)->main_switch);
  bool is_readable = !file->error, reaches_cuda = project_reaches_cuda(project, file);
  if (reaches_cuda)
    project_lex(project, &file, 1);
  if (file->source)
    g_array_append_vals(result->comments, file->source->comments->data,
                        file->source->comments->len);
  // What the lexer refuses in a file with no CUDA of its own is the compiler's to judge.
  if (file->error ? file->mentions_cuda || !is_readable
                  : reaches_cuda && !translate(project, file, runtime_prefix, result, &error))
    result->error = g_strdup((error ? error : file->error)->message);
  return result;
}
