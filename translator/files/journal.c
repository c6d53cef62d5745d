#include "files/journal.h"

#include "files/read.h"

// In a digest's place.
#define MOVED_HERE "moved---------------------------"

bool journal_rewrite(const Manifest *journal, const Plan *plan, const Item *item, GBytes *text,
                     GError **error) {
  g_autofree char *digest = manifest_digest(text);
  g_autofree char *target = g_build_filename(plan->root, item->output, NULL);
  return manifest_announce(journal, item->absolute, digest, error) &&
         manifest_announce(journal, target, digest, error);
}

bool journal_move(const Manifest *journal, const char *target, GError **error) {
  return manifest_announce(journal, target, MOVED_HERE, error);
}

bool journal_has(const Manifest *journal, const Item *item, GBytes *text) {
  g_autofree char *digest = manifest_digest(text);
  return manifest_lists(journal, item->absolute, digest);
}

static bool was_rewritten(const Manifest *journal, const Item *item) {
  bool is_ported = item->kind == ITEM_SOURCE || item->kind == ITEM_BUILD;
  g_autoptr(GBytes) text = is_ported ? read_mapped(item->absolute, NULL) : NULL;
  return text && journal_has(journal, item, text);
}

void journal_apply(Plan *plan) {
  if (!g_file_test(plan->journal, G_FILE_TEST_EXISTS))
    return;
  g_autoptr(Manifest) journal = manifest_open(plan->journal, NULL);
  if (!journal)
    return;
  FOR_EACH (Item, item, plan->items) {
    item->was_moved = manifest_lists(journal, item->absolute, MOVED_HERE);
    if (was_rewritten(journal, item))
      item->kind = ITEM_OTHER;
  }
}
