#include "files/tree_index.h"

#include "files/read.h"

enum { MOST_KEPT_BYTES = 64 << 20 };

TreeIndex *tree_index_new(bool is_whole) {
  TreeIndex *tree = g_new(TreeIndex, 1);
  *tree = (TreeIndex){.paths = g_ptr_array_new_with_free_func(g_free),
                      .sources = g_hash_table_new(g_str_hash, g_str_equal),
                      .build_files = g_ptr_array_new_with_free_func(g_free),
                      .tests_for_amd = g_ptr_array_new_with_free_func(g_free),
                      .is_whole = is_whole,
                      .texts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                                     (GDestroyNotify)g_bytes_unref),
                      .by_name = g_hash_table_new_full(g_str_hash, g_str_equal, NULL,
                                                       (GDestroyNotify)g_ptr_array_unref)};
  return tree;
}

void tree_index_free(TreeIndex *tree) {
  g_datalist_clear(&tree->facts);
  g_hash_table_unref(tree->texts);
  g_hash_table_unref(tree->by_name);
  g_hash_table_unref(tree->sources);
  g_ptr_array_unref(tree->paths);
  g_ptr_array_unref(tree->build_files);
  g_ptr_array_unref(tree->tests_for_amd);
  g_free(tree);
}

void tree_index_add_name(TreeIndex *tree, const char *path) {
  if (!tree->is_whole)
    return;
  char *kept = g_strdup(path), *name = strrchr(kept, '/') + 1;
  if (!g_hash_table_contains(tree->by_name, name))
    g_hash_table_insert(tree->by_name, name, g_ptr_array_new_with_free_func(g_free));
  g_ptr_array_add(g_hash_table_lookup(tree->by_name, name), kept);
}

void tree_index_add_source(TreeIndex *tree, const char *path) {
  char *kept = g_strdup(path);
  g_ptr_array_add(tree->paths, kept);
  g_hash_table_add(tree->sources, kept);
  tree_index_add_name(tree, path);
}

void tree_index_keep_text(TreeIndex *tree, const char *path, GBytes *text) {
  if ((tree->text_bytes += g_bytes_get_size(text)) <= MOST_KEPT_BYTES)
    g_hash_table_insert(tree->texts, g_strdup(path), g_bytes_ref(text));
}

GBytes *tree_index_text(const TreeIndex *tree, const char *path) {
  GBytes *kept = g_hash_table_lookup(tree->texts, path);
  g_autoptr(GBytes) text = kept ? g_bytes_ref(kept) : read_file(path, NULL);
  return text && g_bytes_get_size(text) <= LIMIT_SOURCE_MEGABYTES << 20 ? g_steal_pointer(&text)
                                                                        : NULL;
}

void tree_index_finish(TreeIndex *tree) {
  GHashTableIter each;
  g_hash_table_iter_init(&each, tree->by_name);
  for (void *paths; g_hash_table_iter_next(&each, NULL, &paths);)
    g_ptr_array_sort(paths, compare_strings);
}

bool seems_to_test_for_amd(const char *text, size_t size) {
  for (const char *at = text, *end = text + size; size && (at = memchr(at, '#', end - at));) {
    for (at++; at < end && (*at == ' ' || *at == '\t');)
      at++;
    const char *newline = memchr(at, '\n', end - at);
    size_t length = (newline ? newline : end) - at;
    if (length > 4 && (memcmp(at, "if", 2) == 0 || memcmp(at, "elif", 4) == 0) &&
        (memmem(at, length, "HIP", 3) || memmem(at, length, "ROCM", 4) ||
         memmem(at, length, "AMD", 3)))
      return true;
    at += length;
  }
  return false;
}
