#include "files/guard.h"
#include "files/named_output.h"
#include "files/write.h"
#include "writers/neutral_header.h"
#include "writers/writers.h"

typedef struct {
  const char *output;
  Console *console;
  const Job *job;
  GPtrArray *inputs;
  bool force, written;
} Single;

// Several runs may extend it at once, as under `make -j`, so the folder is locked.
static bool extend_header(const Single *single, const Result *result, GError **error) {
  g_autofree char *path = g_path_get_dirname(single->output);
  g_autoptr(OutFolder) folder = out_folder_open(path, false, false, error);
  g_auto(Needs) needs = needs_start(single->job->table);
  needs_add(&needs, result);
  return folder && write_neutral_header(single->job, folder, &needs, single->console);
}

static bool put(const Single *single, const Item *item, const Result *result, GError **error) {
  g_autoptr(GBytes) text = edits_apply(result->original, result->edits);
  if (!single->output)
    return write_standard_output(text, error);
  if (!guard_allows_named(single->output, error) ||
      (single->job->settings->neutral && !extend_header(single, result, error)))
    return false;
  Outcome outcome = named_output_put(single->output, text, item->mode, single->force, error);
  report_kept_file(single->console, single->output, outcome);
  return outcome != OUTCOME_FAILED && outcome != OUTCOME_CONFLICT;
}

static void deliver(const Item *item, Result *result, void *context) {
  Single *single = context;
  console_result(single->console, item, result);
  if (result->error)
    return;
  FOR_EACH_POINTER (const char, header, result->headers) {
    g_ptr_array_add(single->inputs, g_strdup(header));
    guard_input(header, "a header that the source includes");
  }
  g_autoptr(GError) error = NULL;
  single->written = put(single, item, result, &error);
  if (error)
    console_error(single->console, "%s", error->message);
}

bool write_single(Job *job, const char *output, bool force, GPtrArray *inputs, Console *console) {
  job->whole_results = true;
  job->in_order = deliver;
  Single single = {output, console, job, inputs, force, false};
  job->context = &single;
  job->lists_headers = true;
  job_run(job);
  return single.written;
}
