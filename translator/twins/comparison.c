// Workers port the CUDA side. This process then lexes each port and its twin. Even lexing can
// crash, so workers try that first, on both sides.
#include "twins/comparison.h"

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
  GHashTable *refused; // the Items that a worker died of
} Run;

static void try_lexing(const Item *item, G_GNUC_UNUSED Result *result, void *context) {
  const Run *run = context;
  project_trim(run->project);
  File *file = is_read(item) ? project_open(run->project, item->absolute, NULL) : NULL;
  if (file)
    project_lex(run->project, &file, 1);
}

static void note_refusal(const Item *item, Result *result, void *context) {
  const Run *run = context;
  if (!result->error)
    return;
  report_failure(run->verdicts.report, result->error);
  g_hash_table_add(run->refused, (Item *)item);
}

static void try_side(Run *run, Side side) {
  const Job *job = &run->comparison->job;
  job_run(&(Job){.table = job->table,
                 .settings = job->settings,
                 .plan = run->comparison->halves[side].plan,
                 .workers = job->workers,
                 .surveys = true,
                 .in_worker = try_lexing,
                 .in_order = note_refusal,
                 .context = run});
}

// Without the includes that the port adds, so that its lines keep the CUDA source's numbers.
static GBytes *port_of(const Result *result) {
  g_autoptr(GArray) edits = NEW_ARRAY(Edit);
  FOR_EACH (const Edit, each, result->edits)
    if (!g_str_equal(each->rule, "added_includes"))
      g_array_append_vals(edits, each, 1);
  return edits_apply(result->original, edits);
}

static void compare_pair(Run *run, const Item *cuda, const Item *hip, const Result *result) {
  g_autoptr(GBytes) ported = port_of(result);
  g_autofree char *name = g_strconcat(cuda->absolute, " (ported)", NULL);
  project_trim(run->project);
  File *files[SIDES] = {project_open(run->project, name, ported),
                        project_open(run->project, hip->absolute, NULL)};
  project_lex(run->project, files, SIDES);
  const GError *error = files[OLD]->error ? files[OLD]->error : files[NEW]->error;
  if (error) {
    report_failure(run->verdicts.report, error->message);
    return;
  }
  g_autoptr(Delta) delta = difference_of(run->equivalents, files[OLD]->source, files[NEW]->source);
  if (delta->changes->len == 0) {
    g_hash_table_add(run->comparison->equal, (Item *)cuda);
    g_hash_table_add(run->comparison->equal, (Item *)hip);
  }
  verdict_on_pair(&run->verdicts, cuda, hip, delta);
}

static void take(const Item *item, Result *result, void *context) {
  Run *run = context;
  const Item *twin = g_hash_table_lookup(run->comparison->pairs, item);
  if (g_hash_table_contains(run->refused, item) || g_hash_table_contains(run->refused, twin))
    return;
  if (result->error)
    report_failure(run->verdicts.report, result->error);
  else if (twin)
    compare_pair(run, item, twin, result);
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
  g_autoptr(GHashTable) refused = g_hash_table_new(NULL, NULL);
  Run run = {comparison, verdicts_start(comparison, report, diffs), project,
             equivalents_new(project, &comparison->reading, comparison->same, &error), refused};
  if (!run.equivalents)
    return complain("%s", error->message);
  try_side(&run, OLD);
  try_side(&run, NEW);
  job.whole_results = true;
  job.in_order = take;
  job.context = &run;
  job_run(&job);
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
