#include "reader/tree_words.h"

#include "files/include_scan.h"
#include "reader/mentions.h"

// After so many searches for single words, it is cheaper to collect all the words of each file.
enum { MOST_SEARCHES = 16 };

typedef struct {
  GHashTable *present, *absent;
  GHashTable *collected; // the paths whose words are all in `present`
  guint searches;
} Words;

static void words_free(void *data) {
  Words *words = data;
  g_hash_table_unref(words->present);
  g_hash_table_unref(words->absent);
  g_hash_table_unref(words->collected);
  g_free(words);
}

static Words *words_of(const TreeIndex *tree) {
  GData **facts = &((TreeIndex *)tree)->facts;
  Words *words = g_datalist_get_data(facts, "words");
  if (!words) {
    words = g_new(Words, 1);
    *words = (Words){string_set_new(), string_set_new(), g_hash_table_new(NULL, NULL), 0};
    g_datalist_set_data_full(facts, "words", words, words_free);
  }
  return words;
}

static void search(const TreeIndex *tree, const Table *table, Words *words, const char *word) {
  const char *spelling = word + (*word == '#');
  bool collects_all = ++words->searches > MOST_SEARCHES;
  FOR_EACH_POINTER (char, path, tree->paths) {
    g_autoptr(GBytes) bytes =
        g_hash_table_contains(words->collected, path) ? NULL : tree_index_text(tree, path);
    size_t size = 0;
    const char *text = bytes ? g_bytes_get_data(bytes, &size) : NULL;
    // A file that the index did not keep is read only once.
    if (!size ||
        !(collects_all || !g_hash_table_contains(tree->texts, path) || strstr(text, spelling)))
      continue;
    mentions_collect(text, size, table, words->present);
    g_hash_table_add(words->collected, path);
    if (g_hash_table_contains(words->present, word))
      return;
  }
  g_hash_table_add(words->absent, g_strdup(word));
}

bool tree_has_word(const TreeIndex *tree, const Table *table, const char *word) {
  if (!tree)
    return false;
  Words *words = words_of(tree);
  if (!g_hash_table_contains(words->present, word) && !g_hash_table_contains(words->absent, word))
    search(tree, table, words, word);
  return g_hash_table_contains(words->present, word);
}

static bool includes(GBytes *bytes, const char *start) {
  size_t size = 0;
  const char *text = bytes ? g_bytes_get_data(bytes, &size) : NULL;
  if (size)
    for (IncludeScan scan = {.rest = text, .end = text + size}; include_scan_next(&scan);)
      if (g_str_has_prefix(scan.name, start))
        return true;
  return false;
}

bool tree_includes_below(const TreeIndex *tree, const char *folder, const char *start) {
  g_autofree char *key = g_strconcat("includers of ", start, NULL);
  GData **facts = &((TreeIndex *)tree)->facts;
  GPtrArray *includers = g_datalist_get_data(facts, key);
  if (!includers) {
    includers = g_ptr_array_new();
    g_datalist_set_data_full(facts, key, includers, (GDestroyNotify)g_ptr_array_unref);
    FOR_EACH_POINTER (char, path, tree->paths) {
      g_autoptr(GBytes) bytes = tree_index_text(tree, path);
      if (includes(bytes, start))
        g_ptr_array_add(includers, path);
    }
  }
  FOR_EACH_POINTER (const char, path, includers)
    if (path_below(path, folder))
      return true;
  return false;
}
