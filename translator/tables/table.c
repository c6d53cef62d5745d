#include "tables/table.h"

#include "base/embedded.h"

struct Table {
  GArray *rows;
  GHashTable *by_spelling;
  Entry *entries; // at most three for each row
  size_t entry_count;
  GPtrArray *memory;
};

static Entry *entry_for(Table *table, const char *spelling) {
  Entry *entry = g_hash_table_lookup(table->by_spelling, spelling);
  if (!entry) {
    entry = &table->entries[table->entry_count++];
    g_hash_table_insert(table->by_spelling, (char *)spelling, entry);
  }
  return entry;
}

static void index_qualified(Table *table, const Row *row) {
  const char *last = strrchr(row->cuda, ':');
  if (!last)
    return;
  char *first = g_strndup(row->cuda, strcspn(row->cuda, ":"));
  g_ptr_array_add(table->memory, first);
  Entry *outermost = entry_for(table, first);
  outermost->qualified = outermost->distinctive = true;
  entry_for(table, last + 1)->qualified = true;
}

// Lists are newest first, so a user's row wins. One with no condition also hides the rows of
// earlier files, whose conditions would otherwise win over it.
static void index_row(Table *table, Row *row, bool from_user) {
  Entry *entry = entry_for(table, row->cuda);
  const Row **list = row->kind < KIND_FIELD    ? &entry->name
                     : row->kind == KIND_FIELD ? &entry->field
                                               : &entry->other;
  row->next = *list;
  *list = row;
  if (from_user && !row_is_conditional(row))
    for (Row *kept = row; kept->next;) {
      if (kept->next->file != row->file && (list != &entry->other || kept->next->kind == row->kind))
        kept->next = kept->next->next;
      else
        kept = (Row *)kept->next;
    }
  entry->distinctive |= !ROW_GET(row, COMMON) && !ROW_GET(row, VENDOR) && row->kind != KIND_PTX &&
                        row->kind != KIND_IMPLIED;
  if (row->kind < KIND_FIELD)
    index_qualified(table, row);
}

static bool read_built_in(Table *table, GError **error) {
  for (const EmbeddedFile *file = embedded_files; file->path; file++) {
    if (!g_str_has_suffix(file->path, ".map"))
      continue;
    char *text = g_memdup2(file->text, file->size + 1);
    g_ptr_array_add(table->memory, text);
    if (!rows_parse(file->path, text, table->rows, table->memory, error))
      return false;
  }
  return true;
}

static bool read_map_file(Table *table, const char *path, GError **error) {
  char *text, *name = g_strdup(path);
  size_t size;
  g_ptr_array_add(table->memory, name);
  if (!g_file_get_contents(path, &text, &size, error))
    return false;
  g_ptr_array_add(table->memory, text);
  if (strlen(text) != size)
    return fail(error, "%s: holds NUL bytes, so it is UTF-16 or binary; save it as UTF-8", path);
  return rows_parse(name, text, table->rows, table->memory, error);
}

Table *table_load(char *const *map_files, GError **error) {
  g_autoptr(Table) table = g_new0(Table, 1);
  table->rows = NEW_ARRAY(Row);
  table->by_spelling = g_hash_table_new(g_str_hash, g_str_equal);
  table->memory = g_ptr_array_new_with_free_func(g_free);
  if (!read_built_in(table, error))
    return NULL;
  guint built_in = table->rows->len;
  for (; map_files && *map_files; map_files++)
    if (!read_map_file(table, *map_files, error))
      return NULL;
  table->entries = g_new0(Entry, 3 * (size_t)table->rows->len);
  for (guint i = 0; i < table->rows->len; i++)
    index_row(table, &g_array_index(table->rows, Row, i), i >= built_in);
  return g_steal_pointer(&table);
}

void table_free(Table *table) {
  g_array_unref(table->rows);
  g_hash_table_unref(table->by_spelling);
  g_ptr_array_unref(table->memory);
  g_free(table->entries);
  g_free(table);
}

const Entry *table_entry(const Table *table, const char *spelling) {
  return g_hash_table_lookup(table->by_spelling, spelling);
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
