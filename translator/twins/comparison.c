// Workers port the CUDA side, and find its difference from the twin under a file's limits of time
// and memory. This process only reports.
#include "twins/comparison.h"

#include "files/manifest.h"
#include "files/read.h"
#include "options/inputs.h"
#include "twins/difference.h"
#include "twins/pairs.h"
#include "twins/verdicts.h"

static bool read_options(Comparison *comparison, const Options *options, GError **error) {
  if (g_strv_length(options->operands) != SIDES)
    return fail(error, "name one CUDA side and one HIP side");
  g_autofree char *joined = comparison->ignored ? g_strjoinv(",", comparison->ignored) : NULL;
  g_auto(GStrv) kinds = g_strsplit(joined ? joined : "", ",", -1);
  for (char **kind = kinds; *kind; kind++)
    if (!in_list(*kind, "comments includes"))
      return fail(error, "--ignore takes comments or includes, not '%s'", *kind);
  Reading *reading = &comparison->reading;
  reading->table = options->table;
  reading->settings = &options->settings;
  reading->without_comments = in_list("comments", joined);
  reading->without_includes = in_list("includes", joined);
  reading_start(reading);
  return colour_choose(comparison->colour, &comparison->coloured, error);
}

// An operand that names no file is a revision, and is replaced by its copy's path.
static bool locate(Half *half, char **operand, GError **error) {
  half->operand = g_strdup(*operand);
  if (g_file_test(*operand, G_FILE_TEST_EXISTS))
    return true;
  if (!revision_copy(&half->revision, *operand, error))
    return false;
  g_free(*operand);
  *operand = g_strdup(half->revision.path);
  return true;
}

// A revision's own headers come before those of the working tree.
static void search_revision_first(Settings *settings, const Revision *revision) {
  g_autofree char *here = path_real("."), *top = repository_top(here);
  g_autoptr(GStrvBuilder) folders = g_strv_builder_new();
  for (char **folder = settings->include_folders; folder && *folder; folder++) {
    g_autofree char *real = path_real(*folder);
    const char *below = top && revision->top ? path_below(real, top) : NULL;
    g_autofree char *copy = below ? g_build_filename(revision->top, below, NULL) : NULL;
    if (copy)
      g_strv_builder_add(folders, copy);
    g_strv_builder_add(folders, *folder);
  }
  g_strfreev(settings->include_folders);
  settings->include_folders = g_strv_builder_end(folders);
}

// Where one tree lies inside the other, the outer one leaves it out.
bool comparison_start(Comparison *comparison, Options *options) {
  g_autoptr(GError) error = NULL;
  Half *halves = comparison->halves;
  char **operands = options->operands;
  if (!read_options(comparison, options, &error) || !locate(&halves[OLD], &operands[OLD], &error) ||
      !locate(&halves[NEW], &operands[NEW], &error))
    return complain("%s", error->message), false;
  search_revision_first(&options->settings, &halves[OLD].revision);
  g_autofree char *hip = g_steal_pointer(&operands[NEW]);
  comparison->hip_plan = plan_make(
      (PlanRequest){(char *[]){hip, NULL}, options->excludes, operands[OLD], NULL}, &error);
  if (!comparison->hip_plan)
    return complain("%s", error->message), false;
  if (!options_plan(options, hip, &comparison->job))
    return false;
  options_guard_inputs(options);
  options_check_excludes(options, comparison->hip_plan);
  guard_plan(comparison->hip_plan, &options->settings);
  halves[OLD].plan = options->plan;
  halves[NEW].plan = comparison->hip_plan;
  comparison->pairs = pair_sources(options->plan, comparison->hip_plan);
  comparison->equal = g_hash_table_new(NULL, NULL);
  return true;
}

typedef struct {
  Comparison *comparison;
  Verdicts verdicts;
  Project *project;
  Equivalents *equivalents;
  GHashTable *failures; // from a CUDA Item to why it could not be compared
  GHashTable *refused;  // the paths that try_the_rest has reported
} Run;

static void try_lexing(const Item *item, G_GNUC_UNUSED Result *result, void *context) {
  const Run *run = context;
  project_trim(run->project);
  File *file = project_open(run->project, item->absolute, NULL);
  project_lex(run->project, &file, 1);
}

static void note_refusal(const Item *item, Result *result, void *context) {
  const Run *run = context;
  if (!result->error)
    return;
  report_failure(run->verdicts.report, result->error);
  g_hash_table_add(run->refused, g_strdup(item->absolute));
}

// Lexes what the workers have not: the files without a twin, which `unify` reads in this process,
// and the twins of those that failed, where the fault may lie.
static void try_the_rest(Run *run) {
  const Comparison *comparison = run->comparison;
  g_autoptr(GArray) items = NEW_ARRAY(Item);
  for (Side side = OLD; side < SIDES; side++)
    FOR_EACH (const Item, item, comparison->halves[side].plan->items) {
      const Item *twin = g_hash_table_lookup(comparison->pairs, item);
      if (twin ? side == NEW && g_hash_table_contains(run->failures, twin)
               : is_read(item) || item->error)
        g_array_append_vals(items, item, 1);
    }
  Plan plan = *comparison->job.plan;
  plan.items = items;
  job_run(&(Job){.table = comparison->job.table,
                 .settings = comparison->job.settings,
                 .plan = &plan,
                 .workers = comparison->job.workers,
                 .surveys = true,
                 .in_worker = try_lexing,
                 .in_order = note_refusal,
                 .context = run});
}

static void report_failures(const Run *run) {
  FOR_EACH (const Item, item, run->comparison->job.plan->items) {
    const char *message = g_hash_table_lookup(run->failures, item);
    const Item *twin = g_hash_table_lookup(run->comparison->pairs, item);
    if (message && !g_hash_table_contains(run->refused, (twin ? twin : item)->absolute))
      report_failure(run->verdicts.report, message);
  }
}

// Without the includes that the port adds, so that its lines keep the CUDA source's numbers.
static GBytes *port_of(const Result *result) {
  g_autoptr(GArray) edits = NEW_ARRAY(Edit);
  FOR_EACH (const Edit, each, result->edits)
    if (!g_str_equal(each->rule, "added_includes"))
      g_array_append_vals(edits, each, 1);
  return edits_apply(result->original, edits);
}

static void find_difference(const Item *cuda, Result *result, void *context) {
  const Run *run = context;
  const Item *hip = g_hash_table_lookup(run->comparison->pairs, cuda);
  if (!hip || result->error)
    return;
  g_autoptr(GBytes) ported = port_of(result);
  g_autofree char *name = g_strconcat(cuda->absolute, " (ported)", NULL);
  project_trim(run->project);
  File *files[SIDES] = {project_open(run->project, name, ported),
                        project_open(run->project, hip->absolute, NULL)};
  project_lex(run->project, files, SIDES);
  const GError *error = files[OLD]->error ? files[OLD]->error : files[NEW]->error;
  if (error) {
    result->error = g_strdup(error->message);
    return;
  }
  g_autoptr(Delta) delta = difference_of(run->equivalents, files[OLD]->source, files[NEW]->source);
  delta_pack(delta, result->ranges);
  result->digest = manifest_digest(files[NEW]->source->bytes);
}

// NULL if the twin is no longer what the worker read.
static Delta *receive_difference(const Item *hip, const Result *result, GError **error) {
  g_autoptr(GBytes) ported = port_of(result), twin = read_file(hip->absolute, error);
  if (!twin)
    return NULL;
  g_autofree char *digest = manifest_digest(twin);
  if (!g_str_equal(digest, result->digest))
    return fail(error, "%s: changed during the comparison", hip->path), NULL;
  Delta *delta = delta_new(ported, twin);
  delta_unpack(delta, result->ranges, EDIT_REVIEW);
  return delta;
}

static void take(const Item *item, Result *result, void *context) {
  Run *run = context;
  const Item *twin = g_hash_table_lookup(run->comparison->pairs, item);
  g_autoptr(GError) error = NULL;
  g_autoptr(Delta) delta = twin && !result->error ? receive_difference(twin, result, &error) : NULL;
  if (result->error || error)
    g_hash_table_insert(run->failures, (Item *)item,
                        g_strdup(error ? error->message : result->error));
  if (!delta)
    return;
  if (delta->changes->len == 0) {
    g_hash_table_add(run->comparison->equal, (Item *)item);
    g_hash_table_add(run->comparison->equal, (Item *)twin);
  }
  verdict_on_pair(&run->verdicts, item, twin, delta);
}

static void note_unpaired(Run *run, Side side) {
  FOR_EACH (const Item, item, run->comparison->halves[side].plan->items)
    if (is_compared(item) && !g_hash_table_contains(run->comparison->pairs, item))
      verdict_on_unpaired(&run->verdicts, side, item);
}

ExitStatus comparison_run(Comparison *comparison, Report *report) {
  Job job = comparison->job;
  g_autoptr(GError) error = NULL;
  g_autoptr(Project) project = project_new(job.table, job.settings, NULL);
  g_autoptr(GString) diffs = g_string_new("");
  g_autoptr(GHashTable) refused = string_set_new();
  g_autoptr(GHashTable) failures = g_hash_table_new_full(NULL, NULL, NULL, g_free);
  Run run = {comparison, verdicts_start(comparison, report, diffs),
             project,    equivalents_new(project, &comparison->reading, comparison->same, &error),
             failures,   refused};
  if (!run.equivalents)
    return complain("%s", error->message);
  job.whole_results = job.limits_handler = true;
  job.in_worker = find_difference;
  job.in_order = take;
  job.context = &run;
  job_run(&job);
  try_the_rest(&run);
  report_failures(&run);
  equivalents_free(run.equivalents);
  note_unpaired(&run, OLD);
  note_unpaired(&run, NEW);
  // Now, since a reader that stops early ends this process.
  for (Side side = OLD; side < SIDES; side++)
    revision_clear(&comparison->halves[side].revision);
  return report_finish(report, diffs->str, "");
}

void comparison_clear(Comparison *comparison) {
  g_strfreev(comparison->ignored);
  g_strfreev(comparison->same);
  g_free(comparison->colour);
  for (Side side = OLD; side < SIDES; side++) {
    g_free(comparison->halves[side].operand);
    revision_clear(&comparison->halves[side].revision);
  }
  reading_clear(&comparison->reading);
  g_clear_pointer(&comparison->hip_plan, plan_free);
  g_clear_pointer(&comparison->pairs, g_hash_table_unref);
  g_clear_pointer(&comparison->equal, g_hash_table_unref);
}
