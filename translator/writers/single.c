#include "files/read.h"
#include "files/write.h"
#include "writers/neutral_header.h"
#include "writers/writers.h"

typedef struct {
  const char *output;
  Console *console;
  const Job *job;
  GPtrArray *inputs;
  bool written;
} Single;

// Several runs may extend it at once, as under `make -j`, so the folder is locked.
static bool extend_header(const Single *single, const Result *result, GError **error) {
  g_autofree char *path = g_path_get_dirname(single->output);
  g_autoptr(OutFolder) folder = out_folder_open(path, false, false, error);
  g_auto(Needs) needs = needs_start(single->job->table);
  needs_add(&needs, result);
  return folder && write_neutral_header(single->job, folder, &needs, single->console);
}

static void deliver(const Item *item, Result *result, void *context) {
  Single *single = context;
  console_result(single->console, item, result);
  if (result->error)
    return;
  FOR_EACH_POINTER (const char, header, result->headers)
    g_ptr_array_add(single->inputs, g_strdup(header));
  g_autoptr(GBytes) text = edits_apply(result->original, result->edits);
  g_autoptr(GError) error = NULL;
  if (single->output && single->job->settings->neutral && !extend_header(single, result, &error)) {
    if (error)
      console_error(single->console, "%s", error->message);
    return;
  }
  if (single->output ? !write_named_output(single->output, text, item->mode, &error)
                     : !write_standard_output(text, &error))
    console_error(single->console, "%s", error->message);
  single->written = !error;
}

bool write_single(Job *job, const char *output, GPtrArray *inputs, Console *console) {
  const Item *item = &g_array_index(job->plan->items, Item, 0);
  if (output && is_same_file(output, item->absolute)) {
    console_error(console, "%s: is the input itself; to rewrite it, use --in-place", output);
    return false;
  }
  job->whole_results = true;
  job->in_order = deliver;
  Single single = {output, console, job, inputs, false};
  job->context = &single;
  job_run(job);
  return single.written;
}
