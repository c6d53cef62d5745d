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
         rewrite_input(real, text, item->mode, error);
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

static void tell_findings(const Item *item, Result *result, void *console) {
  console_result(console, item, result);
}

// What an earlier run rewrote must not be renamed again, but what it left unported is still there.
static void check_rewritten(const Job *job, Console *console) {
  g_autoptr(Manifest) journal = manifest_read(job->plan->journal, NULL);
  if (!journal)
    return;
  g_autoptr(GArray) items = NEW_ARRAY(Item);
  FOR_EACH (const Item, item, job->plan->items)
    if (journal_has_rewritten(journal, item)) {
      Item again = *item;
      again.kind = is_build_file(item->absolute) ? ITEM_BUILD : ITEM_SOURCE;
      g_array_append_val(items, again);
    }
  Plan plan = *job->plan;
  Settings settings = *job->settings;
  Job check = *job;
  plan.items = items;
  settings.renames = NULL;
  check.plan = &plan;
  check.settings = &settings;
  check.in_order = tell_findings;
  check.context = console;
  console->total += items->len;
  job_run(&check);
}

static void port_and_rewrite(Job *job, OutFolder *folder, Console *console) {
  g_autoptr(GArray) pending = NEW_ARRAY(Pending);
  g_array_set_clear_func(pending, pending_clear);
  g_auto(Needs) needs = needs_start(job->table);
  InPlace run = {console, pending, &needs, job->plan, NULL};
  job->carries_runtime = job->whole_results = true;
  job->in_order = hold;
  job->context = &run;
  if (job->plan->renames)
    check_rewritten(job, console);
  job_run(job);
  if (job->plan->renames && console->refused) {
    console_error(console, "nothing is written, since a file that failed would keep the old "
                           "names; mend it or --exclude it, and run the same command again");
    return;
  }
  if (!write_neutral_header(job, folder, &needs, console) ||
      !write_runtime(folder, needs.parts, console))
    return;
  if (job->plan->renames)
    rewrite_and_move(&run, folder);
  else
    rewrite_all(&run);
}

bool in_place_take_turn(char **operands, bool force, OutFolder **home, GError **error) {
  g_autofree char *path = journal_home(operands);
  if (!g_file_test(path, G_FILE_TEST_IS_DIR)) // The plan will name the operand that is missing.
    return true;
  if (!(*home = out_folder_open(path, force, false, error)))
    return false;
  journal_follow(path, operands);
  return true;
}

void write_in_place(Job *job, OutFolder *home, bool force, Console *console) {
  const char *root = job->plan->root;
  g_autoptr(GError) error = NULL;
  g_autoptr(OutFolder) wider = NULL;
  bool is_home = home && g_str_equal(out_folder_path(home), root);
  if (check_moves(job->plan, &error) &&
      (is_home || (wider = out_folder_open(root, force, false, &error))))
    port_and_rewrite(job, is_home ? home : wider, console);
  else
    console_error(console, "%s", error->message);
}
