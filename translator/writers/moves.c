// The part of --in-place that --rename and --ext add: files, folders and links get their new names.
#include "files/write.h"
#include "writers/writers.h"

#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

static bool moves(const Item *item) { return !g_str_equal(item->relative, item->output); }

// Two folders may merge.
static bool check_free(const Item *item, const char *target, GError **error) {
  struct stat status;
  return lstat(target, &status) != 0 || (item->kind == ITEM_FOLDER && S_ISDIR(status.st_mode)) ||
         fail(error, "%s: would become %s, which exists", item->path, target);
}

bool check_moves(const Plan *plan, GError **error) {
  FOR_EACH (const Item, item, plan->items) {
    g_autofree char *target = g_build_filename(plan->root, item->output, NULL);
    g_autoptr(GError) cause = NULL;
    if (moves(item) && !check_free(item, target, &cause))
      return fail(error, "%s; nothing is written", cause->message);
  }
  return true;
}

static bool retarget(const Plan *plan, const Manifest *journal, const Item *item,
                     const char *target, GError **error) {
  g_autofree char *present = g_file_read_link(item->absolute, NULL);
  if (!present || g_str_equal(present, target))
    return true;
  g_autoptr(GBytes) old = g_bytes_new_static(present, strlen(present));
  g_autoptr(GBytes) new = g_bytes_new_static(target, strlen(target));
  return journal_has(journal, item, old) || (journal_rewrite(journal, plan, item, new, error) &&
                                             write_link(item->absolute, target, error));
}

static bool move(const Plan *plan, OutFolder *folder, const Manifest *journal, const Item *item,
                 GError **error) {
  g_autofree char *target = g_build_filename(plan->root, item->output, NULL);
  if (!check_free(item, target, error) || !journal_move(journal, item, target, error))
    return false;
  if (item->kind == ITEM_FOLDER) {
    out_folder_expect(folder, item->output, item->mode);
    return out_folder_make(folder, item->output, error);
  }
  g_autofree char *parent = g_path_get_dirname(item->output);
  if (!g_str_equal(parent, ".") && !out_folder_make(folder, parent, error))
    return false;
  return rename(item->absolute, target) == 0 || fail_errno(error, item->path, "move it");
}

bool make_moves(const Plan *plan, OutFolder *folder, const Manifest *journal, Console *console) {
  bool all = true;
  // Links are followed while everything is still where they point.
  g_autoptr(GHashTable) targets = g_hash_table_new_full(NULL, NULL, NULL, g_free);
  FOR_EACH (Item, item, plan->items)
    if (item->kind == ITEM_LINK)
      g_hash_table_insert(targets, item, plan_link_target(plan, item, NULL));
  FOR_EACH (const Item, item, plan->items) {
    g_autoptr(GError) error = NULL;
    const char *target = g_hash_table_lookup(targets, item);
    if ((target && !retarget(plan, journal, item, target, &error)) ||
        (moves(item) && !move(plan, folder, journal, item, &error)))
      console_error(console, "%s", error->message);
    all &= !error;
  }
  // A folder that still holds something, such as ignored files, stays.
  for (guint i = plan->items->len; i-- > 0;) {
    const Item *item = &g_array_index(plan->items, Item, i);
    if (item->kind == ITEM_FOLDER && moves(item))
      rmdir(item->absolute);
  }
  return all;
}
