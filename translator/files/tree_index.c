#include "files/tree_index.h"

TreeIndex *tree_index_new(void) {
  TreeIndex *tree = g_new0(TreeIndex, 1);
  tree->paths = g_ptr_array_new_with_free_func(g_free);
  tree->by_name =
      g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref);
  return tree;
}

void tree_index_free(TreeIndex *tree) {
  g_hash_table_unref(tree->by_name);
  g_ptr_array_unref(tree->paths);
  g_free(tree);
}

void tree_index_add(TreeIndex *tree, const char *path, bool may_be_searched) {
  char *kept = g_strdup(path), *name = strrchr(kept, '/') + 1;
  g_ptr_array_add(tree->paths, kept);
  if (!may_be_searched)
    return;
  if (!g_hash_table_contains(tree->by_name, name))
    g_hash_table_insert(tree->by_name, name, g_ptr_array_new());
  g_ptr_array_add(g_hash_table_lookup(tree->by_name, name), kept);
}
