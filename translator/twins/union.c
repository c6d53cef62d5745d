// A twin is deleted only on request, once everything is written, and only if no file that stays
// in its tree includes it or links to it.
#include "twins/union.h"

#include "base/embedded.h"
#include "twins/merge.h"
#include "twins/pairs.h"
#include "writers/neutral_header.h"

#include <unistd.h>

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

static void find_needed(const Union *run, Side side) {
  FOR_EACH (const Item, item, run->comparison->halves[side].plan->items) {
    g_autofree char *real = path_real(item->absolute);
    project_trim(run->projects[side]);
    if (item->kind == ITEM_LINK)
      g_hash_table_add(run->needed, g_strdup(real));
    if (is_read(item) && !is_equal(run, item))
      need_includes(run, run->projects[side], real);
  }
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

static GBytes *merged_text(const Union *run, const Item *item, const Result *result,
                           GError **error) {
  g_autoptr(GBytes) neutral = edits_apply(result->original, result->edits);
  g_autofree char *name = g_strconcat(item->absolute, " (neutral)", NULL);
  g_autofree char *path = g_build_filename(run->root, item->relative, NULL);
  g_autofree char *folder = g_path_get_dirname(path), *runtime = path_to_top(item->relative);
  for (Side side = OLD; side < SIDES; side++)
    project_trim(run->projects[side]);
  Merge merge = {&run->comparison->reading,
                 run->renames,
                 {lexed(run->projects[OLD], name, neutral),
                  lexed(run->projects[NEW], twin_of(run, item)->absolute, NULL)},
                 folder,
                 runtime,
                 run->merged};
  if (!merge.files[OLD] || !merge.files[NEW])
    return fail(error, "%s: it or its twin can no longer be read", item->path), NULL;
  bool picks;
  GBytes *text = merge_twins(&merge, &picks, error);
  if (picks)
    embedded_add_with_siblings(run->needs->parts, embedded_runtime_part(TWINS_PART));
  return text;
}

static void write_item(const Item *item, Result *result, void *context) {
  const Union *run = context;
  if (!is_equal(run, item))
    return;
  console_result(run->console, item, result);
  needs_add(run->needs, result);
  g_autoptr(GError) error = NULL;
  g_autoptr(GBytes) text = result->error ? NULL : merged_text(run, item, result, &error);
  Output output = {item->relative, text, item->mode, false};
  Outcome outcome = text ? put_output(run->folder, output, run->console) : OUTCOME_FAILED;
  if (error)
    console_error(run->console, "%s", error->message);
  if (outcome == OUTCOME_WRITTEN || outcome == OUTCOME_UP_TO_DATE || outcome == OUTCOME_KEPT)
    g_ptr_array_add(run->done, (Item *)item);
}

static void delete_twin(const Union *run, const Item *item) {
  g_autoptr(GError) error = NULL;
  if (is_needed(run, item))
    console_warning(run->console, "%s: is kept, since an unmerged file needs it or its twin",
                    item->path);
  else if (unlink(item->absolute) != 0 && !fail_errno(&error, item->path, "delete"))
    console_error(run->console, "%s", error->message);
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
  job.in_order = write_item;
  job.context = run;
  job_run(&job);
  write_neutral_header(&job, run->folder, run->needs, run->console);
  write_runtime(run->folder, run->needs->parts, run->console);
  if (!out_folder_finish(run->folder, &error))
    console_error(run->console, "%s", error->message);
  if (deletes && run->console->status == EXIT_DONE)
    FOR_EACH_POINTER (const Item, item, run->done) {
      delete_twin(run, item);
      delete_twin(run, twin_of(run, item));
    }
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
  Union run = {comparison,  renames, request.output, root,   NULL, console,
               {cuda, hip}, needed,  merged,         &needs, done};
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
