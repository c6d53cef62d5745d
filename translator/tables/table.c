#include "tables/criteria.h"
#include "tables/index.h"
#include "tables/libhipcxx.h"

Table *table_load(char *const *map_files, GError **error) {
  char *installed = libhipcxx_table(built_in_table.rows);
  if (!installed && (!map_files || !*map_files))
    return (Table *)&built_in_table;
  const GArray *built_in = built_in_table.rows;
  g_autoptr(GArray) rows = g_array_append_vals(NEW_ARRAY(Row), built_in->data, built_in->len);
  g_autoptr(GPtrArray) memory = g_ptr_array_new_with_free_func(g_free);
  g_ptr_array_add(memory, installed);
  if (installed && !rows_parse("libhipcxx", installed, rows, memory, error))
    return NULL;
  for (; map_files && *map_files; map_files++)
    if (!index_read(*map_files, rows, memory, error))
      return NULL;
  for (guint i = built_in->len; i < rows->len; i++)
    if (!criteria_check(&g_array_index(rows, Row, i), error))
      return NULL;
  return index_build(g_steal_pointer(&rows), g_steal_pointer(&memory), built_in->len);
}

void table_free(Table *table) {
  if (table != &built_in_table)
    index_free(table);
}

const Entry *table_find(const Table *table, const char *text, size_t length, guint hash) {
  guint bit = index_place(hash, FILTER_BITS);
  if (!(table->filter[bit / 64] >> bit % 64 & 1))
    return NULL;
  const Slot *slot = index_slot(table, text, length, hash);
  return slot->entry ? &table->entries[slot->entry - 1] : NULL;
}

const Entry *table_entry(const Table *table, const char *spelling) {
  size_t length = strlen(spelling);
  return table_find(table, spelling, length, spelling_hash(spelling, length));
}

const Row *table_row(const Table *table, const char *spelling, RowKind kind) {
  const Entry *entry = table_entry(table, spelling);
  if (!entry)
    return NULL;
  const Row *row = kind < KIND_FIELD    ? entry->name
                   : kind == KIND_FIELD ? entry->field
                                        : entry->other;
  while (row && row->kind != kind)
    row = row->next;
  return row;
}

const GArray *table_rows(const Table *table) { return table->rows; }
