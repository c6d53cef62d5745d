// Rewrites sources. Nothing is written until every file is ported, since a worker may still
// need a header as it was; only the edits are held meanwhile.
#include "base/embedded.h"
#include "files/manifest.h"
#include "files/read.h"
#include "files/write.h"
#include "writers/amd_macros.h"
#include "writers/neutral_header.h"
#include "writers/writers.h"

typedef struct {
  const Item *item;
  char *digest; // of the text that the edits belong to
  GArray *edits;
  GStringChunk *strings;
} Pending;

typedef struct {
  Console *console;
  GArray *pending;
  GHashTable *parts, *rows;
  const Table *table;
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
  collect_rows(run->rows, run->table, result);
  FOR_EACH_POINTER (const char, part, result->parts)
    embedded_add_with_siblings(run->parts, embedded_runtime_part(part));
  if (result->error || result->edits->len == 0)
    return;
  Pending pending = {item, manifest_digest(result->original), g_array_ref(result->edits),
                     g_steal_pointer(&result->strings)};
  g_array_append_val(run->pending, pending);
}

static bool rewrite(const Pending *pending, GHashTable *done, GError **error) {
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
  return write_file(real, text, item->mode, error);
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
  g_autoptr(GHashTable) parts = string_set_new(), done = string_set_new();
  g_autoptr(GHashTable) rows = g_hash_table_new(NULL, NULL);
  job->carries_runtime = job->whole_results = true;
  job->in_order = hold;
  job->context = &(InPlace){console, pending, parts, rows, job->table};
  job_run(job);
  if (!write_neutral_header(job, job->plan->root, rows, parts, console))
    return;
  write_runtime(folder, job->plan->root, parts, console);
  FOR_EACH (const Pending, each, pending)
    if (!rewrite(each, done, &error)) {
      console_error(console, "%s", error->message);
      g_clear_error(&error);
    }
  if (job->plan->renames)
    make_moves(job, folder, console);
}
