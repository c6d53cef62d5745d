#include "files/tree_index.h"

TreeIndex *tree_index_new(void) {
  return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
}

void tree_index_add(TreeIndex *tree, const char *path) {
  const char *name = strrchr(path, '/') + 1;
  GPtrArray *paths = g_hash_table_lookup(tree, name);
  if (!paths) {
    paths = g_ptr_array_new_with_free_func(g_free);
    g_hash_table_insert(tree, g_strdup(name), paths);
  }
  g_ptr_array_add(paths, g_strdup(path));
}
