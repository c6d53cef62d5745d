// A twin is deleted only on request, once everything is written, and only if no file that stays
// in its tree includes it or links to it.
#include "twins/union.h"

#include "base/embedded.h"
#include "base/words.h"
#include "twins/deletions.h"
#include "twins/merge.h"
#include "twins/pairs.h"
#include "writers/neutral_header.h"

// A call to the lexer costs as much as 30 kB do, so files go to it in batches.
enum { BATCH_FILES = 64, BATCH_BYTES = 512 << 10 };

// An equal pair that waits for its batch.
typedef struct {
  const Item *item;
  GBytes *neutral; // the CUDA twin's port
  bool has_neutral_names;
} Waiting;

typedef struct {
  const Comparison *comparison;
  const Renames *renames;
  const char *output, *root; // as named, and canonical
  OutFolder *folder;
  Console *console;
  Project *projects[SIDES];
  GHashTable *needed; // the paths that unmerged files reach
  GHashTable *merged; // see Merge
  const Needs *needs;
  GArray *waiting;
  size_t waiting_bytes;
  GPtrArray *done; // the CUDA Items whose merged file is written
} Union;

static bool is_equal(const Union *run, const Item *item) {
  return g_hash_table_contains(run->comparison->equal, item);
}

static const Item *twin_of(const Union *run, const Item *item) {
  return g_hash_table_lookup(run->comparison->pairs, item);
}

static bool is_needed(const Union *run, const Item *item) {
  return g_hash_table_contains(run->needed, item->absolute);
}

// NULL if it cannot be read.
static File *lexed(Project *project, const char *path, GBytes *content) {
  File *file = project_open(project, path, content);
  project_lex(project, &file, 1);
  return file->error ? NULL : file;
}

static void need_includes(const Union *run, Project *project, const char *path) {
  const File *file = lexed(project, path, NULL);
  for (guint i = 0; file && i < file->source->directive_count; i++) {
    const char *header = file->own_includes[i];
    if (header && g_hash_table_add(run->needed, g_strdup(header)))
      need_includes(run, project, header);
  }
}

static void need_includes_of_all(const Union *run, Project *project, GPtrArray *paths) {
  g_autoptr(GPtrArray) files = g_ptr_array_new();
  project_trim(project);
  FOR_EACH_POINTER (const char, path, paths)
    g_ptr_array_add(files, project_open(project, path, NULL));
  project_lex(project, (File **)files->pdata, files->len);
  FOR_EACH_POINTER (const char, path, paths)
    need_includes(run, project, path);
  g_ptr_array_set_size(paths, 0);
}

static void find_needed(const Union *run, Side side) {
  g_autoptr(GPtrArray) batch = words_new();
  size_t bytes = 0;
  FOR_EACH (const Item, item, run->comparison->halves[side].plan->items) {
    if (item->kind == ITEM_LINK)
      g_hash_table_add(run->needed, path_real(item->absolute));
    if (!is_read(item) || is_equal(run, item))
      continue;
    g_ptr_array_add(batch, path_real(item->absolute));
    bytes += item->size;
    if (batch->len == BATCH_FILES || bytes > BATCH_BYTES) {
      need_includes_of_all(run, run->projects[side], batch);
      bytes = 0;
    }
  }
  need_includes_of_all(run, run->projects[side], batch);
}

static bool has_guard(const Union *run, Side side, const Item *item) {
  const File *file = lexed(run->projects[side], item->absolute, NULL);
  return file && guard_name(file->source);
}

// Without named guards, one unit could read both a merged header and its twin. So while either twin
// is needed, merged files go on including the twins.
static void choose_header(const Union *run, const Item *item) {
  const Item *twins[SIDES] = {item, twin_of(run, item)};
  if ((!is_needed(run, item) && !is_needed(run, twins[NEW])) ||
      (has_guard(run, OLD, item) && has_guard(run, NEW, twins[NEW]))) {
    g_hash_table_insert(run->merged, item->absolute,
                        g_build_filename(run->root, item->relative, NULL));
    return;
  }
  g_hash_table_remove(run->merged, item->absolute);
  for (Side side = OLD; side < SIDES; side++)
    if (g_hash_table_add(run->needed, g_strdup(twins[side]->absolute)))
      need_includes(run, run->projects[side], twins[side]->absolute);
}

static void find_merged(const Union *run) {
  for (guint known = G_MAXUINT; known != g_hash_table_size(run->needed);) {
    known = g_hash_table_size(run->needed);
    FOR_EACH (const Item, item, run->comparison->job.plan->items)
      if (is_equal(run, item))
        choose_header(run, item);
  }
}

static File *open_twin(const Union *run, Side side, const Waiting *pair) {
  g_autofree char *name = g_strconcat(pair->item->absolute, " (neutral)", NULL);
  return side == OLD ? project_open(run->projects[OLD], name, pair->neutral)
                     : project_open(run->projects[NEW], twin_of(run, pair->item)->absolute, NULL);
}

static GBytes *merged_text(const Union *run, const Waiting *pair, GError **error) {
  const Item *item = pair->item;
  g_autofree char *path = g_build_filename(run->root, item->relative, NULL);
  g_autofree char *folder = g_path_get_dirname(path), *runtime = path_to_top(item->relative);
  Merge merge = {&run->comparison->reading,
                 run->renames,
                 {open_twin(run, OLD, pair), open_twin(run, NEW, pair)},
                 folder,
                 runtime,
                 run->merged,
                 pair->has_neutral_names};
  if (merge.files[OLD]->error || merge.files[NEW]->error)
    return fail(error, "%s: it or its twin can no longer be read", item->path), NULL;
  bool picks;
  GBytes *text = merge_twins(&merge, &picks, error);
  if (picks)
    embedded_add_with_siblings(run->needs->parts, embedded_runtime_part(TWINS_PART));
  return text;
}

static void write_pair(const Union *run, const Waiting *pair) {
  g_autoptr(GError) error = NULL;
  g_autoptr(GBytes) text = merged_text(run, pair, &error);
  Output output = {pair->item->relative, text, pair->item->mode, false};
  Outcome outcome = text ? put_output(run->folder, output, run->console) : OUTCOME_FAILED;
  if (error)
    console_error(run->console, "%s", error->message);
  if (outcome == OUTCOME_WRITTEN || outcome == OUTCOME_UP_TO_DATE || outcome == OUTCOME_KEPT)
    g_ptr_array_add(run->done, (Item *)pair->item);
}

static void write_waiting(Union *run) {
  for (Side side = OLD; side < SIDES; side++) {
    g_autoptr(GPtrArray) files = g_ptr_array_new();
    project_trim(run->projects[side]);
    FOR_EACH (const Waiting, pair, run->waiting)
      g_ptr_array_add(files, open_twin(run, side, pair));
    project_lex(run->projects[side], (File **)files->pdata, files->len);
  }
  FOR_EACH (const Waiting, pair, run->waiting) {
    write_pair(run, pair);
    g_bytes_unref(pair->neutral);
  }
  g_array_set_size(run->waiting, 0);
  run->waiting_bytes = 0;
}

static void take_item(const Item *item, Result *result, void *context) {
  Union *run = context;
  if (!is_equal(run, item))
    return;
  console_result(run->console, item, result);
  needs_add(run->needs, result);
  if (result->error)
    return;
  Waiting pair = {item, edits_apply(result->original, result->edits), result->edits->len > 0};
  g_array_append_val(run->waiting, pair);
  run->waiting_bytes += item->size;
  if (run->waiting->len == BATCH_FILES || run->waiting_bytes > BATCH_BYTES)
    write_waiting(run);
}

static void delete_twins(const Union *run) {
  g_autoptr(GPtrArray) twins = g_ptr_array_new(), merged = words_new();
  FOR_EACH_POINTER (const Item, item, run->done) {
    g_ptr_array_add(merged, g_build_filename(run->root, item->relative, NULL));
    for (const Item **twin = (const Item *[]){item, twin_of(run, item), NULL}; *twin; twin++)
      if (is_needed(run, *twin))
        console_warning(run->console, "%s: is kept, since an unmerged file needs it or its twin",
                        (*twin)->path);
      else
        g_ptr_array_add(twins, (Item *)*twin);
  }
  deletions_make(run->output, twins, merged, run->console);
}

static bool check_apart(const Union *run, GError **error) {
  g_autoptr(GHashTable) targets = string_set_new();
  FOR_EACH (const Item, item, run->comparison->job.plan->items)
    if (is_equal(run, item))
      g_hash_table_add(targets, g_build_filename(run->root, item->relative, NULL));
  for (Side side = OLD; side < SIDES; side++) {
    const Plan *plan = run->comparison->halves[side].plan;
    if (plan->has_folder && path_below(run->root, plan->root))
      return fail(error, "%s: lies in one of the two trees; merge into a third", run->output);
    FOR_EACH (const Item, item, plan->items)
      if (g_hash_table_contains(targets, item->absolute))
        return fail(error, "%s: would overwrite the input %s", run->output, item->path);
  }
  return true;
}

static void write_merged(Union *run, bool deletes) {
  Job job = run->comparison->job;
  g_autoptr(GError) error = NULL;
  find_needed(run, OLD);
  find_needed(run, NEW);
  find_merged(run);
  job.carries_runtime = job.whole_results = true;
  job.in_order = take_item;
  job.context = run;
  job_run(&job);
  write_waiting(run);
  write_neutral_header(&job, run->folder, run->needs, run->console);
  write_runtime(run->folder, run->needs->parts, run->console);
  if (!out_folder_finish(run->folder, &error))
    console_error(run->console, "%s", error->message);
  if (deletes && run->console->status == EXIT_DONE)
    delete_twins(run);
}

guint write_union(const Comparison *comparison, const Renames *renames, UnionRequest request,
                  Console *console) {
  const Job *job = &comparison->job;
  g_autofree char *root = path_real(request.output);
  g_autoptr(Project) cuda = project_new(job->table, job->settings, job->plan->tree);
  g_autoptr(Project) hip = project_new(job->table, job->settings, comparison->hip_plan->tree);
  g_autoptr(GHashTable) needed = string_set_new();
  g_autoptr(GHashTable) merged = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
  g_auto(Needs) needs = needs_start(job->table);
  g_autoptr(GPtrArray) done = g_ptr_array_new();
  g_autoptr(GArray) waiting = NEW_ARRAY(Waiting);
  Union run = {comparison, renames, request.output, root,    NULL, console, {cuda, hip},
               needed,     merged,  &needs,         waiting, 0,    done};
  g_autoptr(GError) error = NULL;
  g_autoptr(OutFolder) folder = run.folder =
      check_apart(&run, &error) ? out_folder_open(request.output, request.force, true, &error)
                                : NULL;
  if (folder)
    write_merged(&run, request.deletes);
  else
    console_error(console, "%s", error->message);
  return done->len;
}
