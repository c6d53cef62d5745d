#include "files/write.h"
#include "writers/writers.h"

#include <sys/stat.h>

typedef struct {
  const char *output;
  Console *console;
} Single;

static bool is_same_file(const char *a, const char *b) {
  struct stat left, right;
  return stat(a, &left) == 0 && stat(b, &right) == 0 && left.st_dev == right.st_dev &&
         left.st_ino == right.st_ino;
}

static void deliver(const Item *item, Result *result, void *context) {
  const Single *single = context;
  console_result(single->console, item, result);
  if (result->error)
    return;
  g_autoptr(GBytes) text = edits_apply(result->original, result->edits);
  g_autoptr(GError) error = NULL;
  if (single->output ? !write_named_output(single->output, text, item->mode, &error)
                     : !write_standard_output(text, &error))
    console_error(single->console, "%s", error->message);
}

void write_single(Job *job, const char *output, Console *console) {
  const Item *item = &g_array_index(job->plan->items, Item, 0);
  if (output && is_same_file(output, item->absolute)) {
    console_error(console, "%s: is the input itself; to rewrite it, use --in-place", output);
    return;
  }
  job->whole_results = true;
  job->in_order = deliver;
  job->context = &(Single){output, console};
  job_run(job);
}
