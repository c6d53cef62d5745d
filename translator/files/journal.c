#include "files/journal.h"

#include "files/guard.h"
#include "files/read.h"

// In a digest's place.
#define MOVED_HERE "moved---------------------------"

char *journal_home(char *const *operands) {
  char *home = NULL;
  for (; *operands; operands++) {
    bool is_folder = g_file_test(*operands, G_FILE_TEST_IS_DIR);
    g_autofree char *parent = g_path_get_dirname(*operands);
    g_autofree char *folder = path_real(is_folder ? *operands : parent);
    home = home ? home : g_strdup(folder);
    while (!path_below(folder, home)) {
      g_autofree char *narrower = home;
      home = g_path_get_dirname(narrower);
    }
  }
  return home;
}

static Manifest *read_journal(const char *home) {
  g_autofree char *path = g_build_filename(home, JOURNAL_NAME, NULL);
  return manifest_read(path, NULL);
}

// A move's target is also listed under this, in a digest's place.
static char *mark_of_origin(const char *origin) {
  g_autoptr(GBytes) bytes = g_bytes_new_static(origin, strlen(origin));
  return manifest_digest(bytes);
}

void journal_follow(const char *home, char **operands) {
  g_autoptr(Manifest) journal = read_journal(home);
  if (!journal)
    return;
  g_autoptr(GPtrArray) paths = manifest_paths(journal);
  g_autofree char *here = path_real(".");
  for (; *operands; operands++) {
    if (g_file_test(*operands, G_FILE_TEST_EXISTS))
      continue;
    g_autofree char *origin = path_entry(*operands), *mark = mark_of_origin(origin);
    FOR_EACH_POINTER (const char, target, paths) {
      g_autofree char *entry = manifest_lists(journal, target, mark) ? path_entry(target) : NULL;
      if (entry && path_below(entry, home)) {
        g_free(*operands);
        *operands = path_relative(here, entry);
      }
    }
  }
}

bool journal_rewrite(const Manifest *journal, const Plan *plan, const Item *item, GBytes *text,
                     GError **error) {
  g_autofree char *digest = manifest_digest(text);
  g_autofree char *target = g_build_filename(plan->root, item->output, NULL);
  return manifest_announce(journal, item->absolute, digest, error) &&
         manifest_announce(journal, target, digest, error);
}

bool journal_move(const Manifest *journal, const Item *item, const char *target, GError **error) {
  g_autofree char *mark = mark_of_origin(item->absolute);
  return manifest_announce(journal, target, MOVED_HERE, error) &&
         manifest_announce(journal, target, mark, error);
}

bool journal_has(const Manifest *journal, const Item *item, GBytes *text) {
  g_autofree char *digest = manifest_digest(text);
  return manifest_lists(journal, item->absolute, digest);
}

bool journal_has_rewritten(const Manifest *journal, const Item *item) {
  g_autoptr(GBytes) text = item->kind != ITEM_LINK && manifest_has(journal, item->absolute)
                               ? read_mapped(item->absolute, NULL)
                               : NULL;
  return text && journal_has(journal, item, text);
}

void journal_apply(Plan *plan) {
  g_autoptr(Manifest) journal = manifest_read(plan->journal, NULL);
  if (!journal)
    return;
  FOR_EACH (Item, item, plan->items) {
    item->was_moved = manifest_lists(journal, item->absolute, MOVED_HERE);
    if (journal_has_rewritten(journal, item))
      item->kind = ITEM_OTHER;
  }
}

void journal_adopt(Plan *plan, const char *home) {
  g_autofree char *path = g_build_filename(home, JOURNAL_NAME, NULL);
  if (g_str_equal(path, plan->journal) || !g_file_test(path, G_FILE_TEST_EXISTS))
    return;
  g_free(plan->journal);
  plan->journal = g_steal_pointer(&path);
  journal_apply(plan);
  plan_widen(plan, home);
}
