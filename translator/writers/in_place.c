// Rewrites sources. Nothing is written until every file is ported, since a worker may still
// need a header as it was; only the edits are held meanwhile.
#include "files/read.h"
#include "files/write.h"
#include "writers/neutral_header.h"
#include "writers/writers.h"

#include <unistd.h>

typedef struct {
  const Item *item;
  char *digest; // of the text that the edits belong to
  GArray *edits;
  GStringChunk *strings;
} Pending;

typedef struct {
  Console *console;
  GArray *pending;
  const Needs *needs;
  const Plan *plan;
  const Manifest *journal; // NULL without renames
} InPlace;

static void pending_clear(void *data) {
  Pending *pending = data;
  g_free(pending->digest);
  g_array_unref(pending->edits);
  g_string_chunk_free(pending->strings);
}

static void hold(const Item *item, Result *result, void *context) {
  const InPlace *run = context;
  console_result(run->console, item, result);
  needs_add(run->needs, result);
  if (result->error || result->edits->len == 0)
    return;
  Pending pending = {item, manifest_digest(result->original), g_array_ref(result->edits),
                     g_steal_pointer(&result->strings)};
  g_array_append_val(run->pending, pending);
}

static bool rewrite(const InPlace *run, const Pending *pending, GHashTable *done, GError **error) {
  const Item *item = pending->item;
  // Two names that were both given may lead to one file.
  char *real = path_real(item->absolute);
  if (!g_hash_table_add(done, real))
    return true;
  g_autoptr(GBytes) now = read_file(item->path, error);
  if (!now)
    return false;
  g_autofree char *digest = manifest_digest(now);
  if (!g_str_equal(digest, pending->digest))
    return fail(error, "%s: changed during the port, and is left as it is now", item->path);
  g_autoptr(GBytes) text = edits_apply(now, pending->edits);
  return (!run->journal || journal_rewrite(run->journal, run->plan, item, text, error)) &&
         write_file(real, text, item->mode, error);
}

static bool rewrite_all(const InPlace *run) {
  g_autoptr(GHashTable) done = string_set_new();
  bool all = true;
  FOR_EACH (const Pending, each, run->pending) {
    g_autoptr(GError) error = NULL;
    if (!rewrite(run, each, done, &error))
      console_error(run->console, "%s", error->message);
    all &= !error;
  }
  return all;
}

// Files move only once every include names their new place.
static void rewrite_and_move(InPlace *run, OutFolder *folder) {
  g_autoptr(GError) error = NULL;
  g_autoptr(Manifest) journal = manifest_open(run->plan->journal, &error);
  run->journal = journal;
  if (!journal)
    console_error(run->console, "%s", error->message);
  else if (rewrite_all(run) && make_moves(run->plan, folder, journal, run->console))
    unlink(run->plan->journal);
  else
    console_error(run->console, "the renames are not finished; run the same command again");
}

void write_in_place(Job *job, bool force, Console *console) {
  g_autoptr(GError) error = NULL;
  g_autoptr(OutFolder) folder = check_moves(job->plan, &error)
                                    ? out_folder_open(job->plan->root, force, false, &error)
                                    : NULL;
  if (!folder) {
    console_error(console, "%s", error->message);
    return;
  }
  g_autoptr(GArray) pending = NEW_ARRAY(Pending);
  g_array_set_clear_func(pending, pending_clear);
  g_auto(Needs) needs = needs_start(job->table);
  InPlace run = {console, pending, &needs, job->plan, NULL};
  job->carries_runtime = job->whole_results = true;
  job->in_order = hold;
  job->context = &run;
  job_run(job);
  if (!write_neutral_header(job, folder, &needs, console) ||
      !write_runtime(folder, needs.parts, console))
    return;
  if (job->plan->renames)
    rewrite_and_move(&run, folder);
  else
    rewrite_all(&run);
}
