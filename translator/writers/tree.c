// Ports into a folder. The workers write, so that the disk is used in parallel too.
#include "files/read.h"
#include "writers/neutral_header.h"
#include "writers/writers.h"

typedef struct {
  const Plan *plan;
  OutFolder *folder;
  Console *console;
  const Needs *needs;
  const Job *job;
} Tree;

static GBytes *link_target(const Plan *plan, const Item *item, GError **error) {
  char *target = plan_link_target(plan, item, error);
  return target ? g_bytes_new_take(target, strlen(target)) : NULL;
}

// A source that was refused is copied as it is, so that the tree is whole.
static GBytes *content_of(const Plan *plan, const Item *item, const Result *result,
                          GError **error) {
  if (result->original)
    return edits_apply(result->original, result->edits);
  return item->kind == ITEM_LINK ? link_target(plan, item, error) : read_mapped(item->path, error);
}

static void put_item(const Tree *tree, const Item *item, Result *result, GError **error) {
  g_autoptr(GBytes) content = content_of(tree->plan, item, result, error);
  Output output = {item->output, content, item->mode, item->kind == ITEM_LINK};
  if (content)
    result->outcome = out_folder_put(tree->folder, output, &result->digest, error);
}

static bool is_outdated_copy(const Item *item) {
  return item->kind == ITEM_OTHER && g_str_has_prefix(item->relative, "cuport/") &&
         is_outdated_part(item->absolute);
}

static void write_item(const Item *item, Result *result, void *context) {
  const Tree *tree = context;
  g_autoptr(GError) error = NULL;
  if (item->kind == ITEM_FOLDER)
    out_folder_make(tree->folder, item->output, &error);
  else if (!is_neutral_header(tree->job, item) && !is_outdated_copy(item))
    put_item(tree, item, result, &error);
  if (error && !result->error)
    result->error = g_strdup(error->message);
}

static void warn_of_outside_source(const Tree *tree, const Item *link) {
  g_autofree char *real = path_real(link->absolute);
  if (has_source_suffix(link->path) && !path_below(real, tree->plan->root))
    console_warning(tree->console, "%s: links to %s, which is outside the tree and is not ported",
                    link->path, real);
}

static void note_item(const Item *item, Result *result, void *context) {
  const Tree *tree = context;
  // A worker that died of the file wrote nothing.
  if (result->error && !result->digest && !item->error)
    write_item(item, result, context);
  console_result(tree->console, item, result);
  out_folder_record(tree->folder, item->output, result->outcome, result->digest);
  report_kept(tree->console, tree->folder, item->output, result->outcome);
  needs_add(tree->needs, result);
  if (item->kind == ITEM_LINK)
    warn_of_outside_source(tree, item);
}

static bool check_apart(const Plan *plan, const char *output, GError **error) {
  g_autofree char *real = path_real(output);
  if (!path_below(real, plan->root) && !path_below(plan->root, real))
    return true;
  g_autoptr(GHashTable) inputs = g_hash_table_new(g_str_hash, g_str_equal);
  FOR_EACH (const Item, item, plan->items)
    if (item->kind != ITEM_FOLDER)
      g_hash_table_add(inputs, item->absolute);
  FOR_EACH (const Item, item, plan->items) {
    g_autofree char *target = g_build_filename(real, item->output, NULL);
    if (g_hash_table_contains(inputs, target))
      return fail(error, "%s: would overwrite the input %s; to rewrite sources, use --in-place",
                  output, target);
  }
  return true;
}

void write_tree(Job *job, const char *output, bool force, Console *console) {
  g_autoptr(GError) error = NULL;
  g_autoptr(OutFolder) folder =
      check_apart(job->plan, output, &error) ? out_folder_open(output, force, true, &error) : NULL;
  if (!folder) {
    console_error(console, "%s", error->message);
    return;
  }
  FOR_EACH (const Item, item, job->plan->items)
    if (item->kind == ITEM_FOLDER)
      out_folder_expect(folder, item->output, item->mode);
  g_auto(Needs) needs = needs_start(job->table);
  job->carries_runtime = true;
  job->in_worker = write_item;
  job->in_order = note_item;
  job->context = &(Tree){job->plan, folder, console, &needs, job};
  job_run(job);
  write_neutral_header(job, folder, &needs, console);
  // A tree that was ported before brings its own copy, which its authors may have changed.
  add_outdated_parts(needs.parts, job->plan->root);
  FOR_EACH (const Item, item, job->plan->items)
    if (!is_outdated_copy(item))
      g_hash_table_remove(needs.parts, item->output);
  write_runtime(folder, needs.parts, console);
  if (!out_folder_finish(folder, &error))
    console_error(console, "%s", error->message);
}
