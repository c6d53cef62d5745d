// The part of --in-place that --rename and --ext add. A file moves by a new link and then
// an unlink, so nothing is overwritten and a stop in between loses nothing.
#include "files/write.h"
#include "writers/writers.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

static bool moves(const Item *item) { return !g_str_equal(item->relative, item->output); }

bool check_moves(const Plan *plan, GError **error) {
  FOR_EACH (const Item, item, plan->items) {
    g_autofree char *target = g_build_filename(plan->root, item->output, NULL);
    struct stat status;
    if (moves(item) && lstat(target, &status) == 0 &&
        !(item->kind == ITEM_FOLDER && S_ISDIR(status.st_mode)))
      return fail(error, "%s: would become %s, which exists; nothing is written", item->path,
                  target);
  }
  return true;
}

static bool retarget(const Item *item, const char *target, GError **error) {
  g_autofree char *present = g_file_read_link(item->absolute, NULL);
  return g_strcmp0(present, target) == 0 || write_link(item->absolute, target, error);
}

static bool move(const Plan *plan, OutFolder *folder, const Item *item, GError **error) {
  if (item->kind == ITEM_FOLDER) {
    out_folder_expect(folder, item->output, item->mode);
    return out_folder_make(folder, item->output, error);
  }
  g_autofree char *parent = g_path_get_dirname(item->output);
  g_autofree char *target = g_build_filename(plan->root, item->output, NULL);
  if (!g_str_equal(parent, ".") && !out_folder_make(folder, parent, error))
    return false;
  return (linkat(AT_FDCWD, item->absolute, AT_FDCWD, target, 0) == 0 &&
          unlink(item->absolute) == 0) ||
         fail_errno(error, item->path, "move it");
}

void make_moves(const Job *job, OutFolder *folder, Console *console) {
  const Plan *plan = job->plan;
  // Links are followed while everything is still where they point.
  g_autoptr(GHashTable) targets = g_hash_table_new_full(NULL, NULL, NULL, g_free);
  FOR_EACH (Item, item, plan->items)
    if (item->kind == ITEM_LINK)
      g_hash_table_insert(targets, item, plan_link_target(plan, item, NULL));
  FOR_EACH (const Item, item, plan->items) {
    g_autoptr(GError) error = NULL;
    const char *target = g_hash_table_lookup(targets, item);
    if ((target && !retarget(item, target, &error)) ||
        (moves(item) && !move(plan, folder, item, &error)))
      console_error(console, "%s", error->message);
  }
  // A folder that still holds something, such as ignored files, stays.
  for (guint i = plan->items->len; i-- > 0;) {
    const Item *item = &g_array_index(plan->items, Item, i);
    if (item->kind == ITEM_FOLDER && moves(item))
      rmdir(item->absolute);
  }
}
