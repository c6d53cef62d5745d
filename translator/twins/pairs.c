// A twin has the name that the port would give. Failing that, it is the only file left with the
// same stem and the same role, so that x.cu finds x.hip.cpp, and x.cuh finds x.h.
#include "twins/pairs.h"

#include "files/read.h"

typedef char *(*KeyOf)(const Item *item);

static char *exact_key(const Item *item) { return g_strdup(item->output); }

static char *stem_key(const Item *item) {
  g_autofree char *stem = g_strdup(item->output);
  bool is_header = false;
  for (; has_source_suffix(stem); *strrchr(stem, '.') = '\0')
    is_header |= !has_suffix_in(stem, "cu hip c cc cp cpp cxx c++");
  return g_strconcat(stem, is_header ? "/header" : "/unit", NULL);
}

// A key that several files share leads to NULL.
static GHashTable *index_unpaired(const Plan *plan, GHashTable *pairs, KeyOf key_of) {
  GHashTable *items = string_set_new();
  FOR_EACH (Item, item, plan->items)
    if (is_compared(item) && !g_hash_table_contains(pairs, item)) {
      char *key = key_of(item);
      g_hash_table_insert(items, key, g_hash_table_contains(items, key) ? NULL : item);
    }
  return items;
}

static void pair(GHashTable *pairs, Item *cuda, Item *hip) {
  if (!cuda || !hip)
    return;
  g_hash_table_insert(pairs, cuda, hip);
  g_hash_table_insert(pairs, hip, cuda);
}

static void pair_by(GHashTable *pairs, const Plan *cuda, const Plan *hip, KeyOf key_of) {
  g_autoptr(GHashTable) left = index_unpaired(cuda, pairs, key_of);
  g_autoptr(GHashTable) right = index_unpaired(hip, pairs, key_of);
  g_autoptr(GPtrArray) keys = sorted_keys(left);
  FOR_EACH_POINTER (const char, key, keys)
    pair(pairs, g_hash_table_lookup(left, key), g_hash_table_lookup(right, key));
}

bool is_compared(const Item *item) { return item->kind == ITEM_SOURCE; }

bool is_read(const Item *item) {
  return is_compared(item) || (item->kind == ITEM_LINK && has_source_suffix(item->path));
}

GHashTable *pair_sources(const Plan *cuda, const Plan *hip) {
  GHashTable *pairs = g_hash_table_new(NULL, NULL);
  if (!cuda->has_folder && !hip->has_folder && cuda->items->len && hip->items->len)
    pair(pairs, &g_array_index(cuda->items, Item, 0), &g_array_index(hip->items, Item, 0));
  pair_by(pairs, cuda, hip, exact_key);
  pair_by(pairs, cuda, hip, stem_key);
  return pairs;
}
