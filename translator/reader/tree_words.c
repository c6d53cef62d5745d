#include "reader/tree_words.h"

#include "files/read.h"
#include "reader/mentions.h"

typedef struct {
  GHashTable *words;
  guint unread; // the first such path of the tree
} Seen;

static void seen_free(void *data) {
  Seen *seen = data;
  g_hash_table_unref(seen->words);
  g_free(seen);
}

static Seen *seen_in(const TreeIndex *tree) {
  GData **facts = &((TreeIndex *)tree)->facts;
  if (!g_datalist_get_data(facts, "words"))
    g_datalist_set_data_full(facts, "words", g_memdup2(&(Seen){string_set_new(), 0}, sizeof(Seen)),
                             seen_free);
  return g_datalist_get_data(facts, "words");
}

bool tree_has_any_word(const TreeIndex *tree, const Table *table, char *const *words, guint count) {
  if (!tree)
    return false;
  for (Seen *seen = seen_in(tree);;) {
    for (guint i = 0; i < count; i++)
      if (g_hash_table_contains(seen->words, words[i]))
        return true;
    if (seen->unread == tree->paths->len)
      return false;
    g_autoptr(GBytes) bytes = read_mapped(tree->paths->pdata[seen->unread++], NULL);
    size_t size = bytes ? g_bytes_get_size(bytes) : 0;
    if (size && size <= LIMIT_SOURCE_MEGABYTES << 20)
      mentions_collect(g_bytes_get_data(bytes, NULL), size, table, seen->words);
  }
}
