#include "files/plan_index.h"

#include "base/embedded.h"
#include "files/include_scan.h"
#include "files/read.h"
#include "files/released_runtime.h"

typedef struct {
  TreeIndex *tree;
  GHashTable *others; // from a base name to a GPtrArray of the Items that are no sources yet
  GPtrArray *sources; // of Item; it grows as they are read
} Indexer;

// A program that is called `random` is not what `#include <random>` means.
static bool may_be_named(const Item *item, const IncludeScan *include) {
  const char *name = include->name;
  while (g_str_has_prefix(name, "../") || g_str_has_prefix(name, "./"))
    name = strchr(name, '/') + 1;
  size_t length = strlen(item->absolute);
  return (!include->angled || strpbrk(name, "./")) && g_str_has_suffix(item->absolute, name) &&
         (*name == '/' || item->absolute[length - strlen(name) - 1] == '/');
}

static void take_in(Indexer *indexer, const IncludeScan *include);

static void take_in_target(Indexer *indexer, const Item *link) {
  IncludeScan target = {0};
  g_autofree char *real = path_real(link->absolute);
  g_strlcpy(target.name, real, sizeof target.name);
  if (strcmp(real, link->absolute) != 0)
    take_in(indexer, &target);
}

static void take_in(Indexer *indexer, const IncludeScan *include) {
  const char *slash = strrchr(include->name, '/');
  GPtrArray *namesakes = g_hash_table_lookup(indexer->others, slash ? slash + 1 : include->name);
  if (!namesakes)
    return;
  FOR_EACH_POINTER (Item, item, namesakes) {
    if (item->kind == ITEM_SOURCE || !may_be_named(item, include))
      continue;
    g_autoptr(GBytes) bytes = item->kind == ITEM_LINK ? NULL : read_file(item->absolute, NULL);
    if (item->kind == ITEM_LINK) {
      take_in_target(indexer, item);
    } else if (bytes && g_bytes_get_size(bytes) &&
               !memchr(g_bytes_get_data(bytes, NULL), '\0', g_bytes_get_size(bytes))) {
      item->kind = ITEM_SOURCE;
      g_ptr_array_add(indexer->sources, item);
    }
  }
}

static void read_source(Indexer *indexer, const Item *item) {
  tree_index_add_source(indexer->tree, item->absolute);
  bool is_read = indexer->tree->is_whole && item->size <= LIMIT_SOURCE_MEGABYTES << 20;
  g_autoptr(GBytes) bytes = is_read ? read_file(item->absolute, NULL) : NULL;
  size_t size = 0;
  const char *text = bytes ? g_bytes_get_data(bytes, &size) : NULL;
  if (!size)
    return;
  tree_index_keep_text(indexer->tree, item->absolute, bytes);
  if (seems_to_test_for_amd(text, size))
    g_ptr_array_add(indexer->tree->tests_for_amd, g_strdup(item->absolute));
  for (IncludeScan scan = {.rest = text, .end = text + size}; include_scan_next(&scan);)
    take_in(indexer, &scan);
}

void plan_index(Plan *plan, GHashTable *ignored) {
  g_autoptr(GHashTable) others =
      g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref);
  g_autoptr(GPtrArray) sources = g_ptr_array_new();
  Indexer indexer = {plan->tree = tree_index_new(plan->has_folder), others, sources};
  FOR_EACH (Item, item, plan->items) {
    char *name = strrchr(item->absolute, '/') + 1;
    if (item->kind == ITEM_SOURCE)
      g_ptr_array_add(sources, item);
    else if (item->kind == ITEM_BUILD)
      g_ptr_array_add(plan->tree->build_files, g_strdup(item->absolute));
    else if (item->kind == ITEM_LINK)
      tree_index_add_name(plan->tree, item->absolute);
    if (item->kind == ITEM_SOURCE || item->kind == ITEM_FOLDER || item->error ||
        embedded_runtime_part(item->absolute) || has_released_runtime_name(item->absolute))
      continue;
    if (!g_hash_table_contains(others, name))
      g_hash_table_insert(others, name, g_ptr_array_new());
    g_ptr_array_add(g_hash_table_lookup(others, name), item);
  }
  for (guint i = 0; i < sources->len; i++)
    read_source(&indexer, sources->pdata[i]);
  g_autoptr(GPtrArray) left_out = sorted_keys(ignored);
  FOR_EACH_POINTER (const char, path, left_out)
    if (has_source_suffix(path))
      tree_index_add_name(plan->tree, path);
  tree_index_finish(plan->tree);
}
