#include "tables/index.h"

#include "files/read.h"

// Its own spelling, and the first and last parts of a qualified one.
enum { MOST_ENTRIES_PER_ROW = 3 };

static Entry *entry_for(Table *table, const char *spelling) {
  size_t length = strlen(spelling);
  guint hash = spelling_hash(spelling, length);
  Slot *slot = (Slot *)index_slot(table, spelling, length, hash);
  guint bit = index_place(hash, FILTER_BITS);
  table->filter[bit / 64] |= (guint64)1 << bit % 64;
  if (!slot->entry)
    *slot = (Slot){hash, ++table->entry_count};
  Entry *entry = (Entry *)&table->entries[slot->entry - 1];
  entry->spelling = spelling;
  return entry;
}

// A field such as `ctx` counts only in a file that names its structure too.
static bool is_distinctive(const Row *row) {
  return !ROW_GET(row, COMMON) && !ROW_GET(row, VENDOR) && row->kind != KIND_PTX &&
         row->kind != KIND_IMPLIED && row->kind != KIND_MEMBER &&
         !(row->kind == KIND_FIELD && ROW_GET(row, WHEN));
}

static void index_qualified(Table *table, const Row *row) {
  const char *last = strrchr(row->cuda, ':');
  if (!last)
    return;
  char *first = g_strndup(row->cuda, strcspn(row->cuda, ":"));
  g_ptr_array_add(table->memory, first);
  Entry *outermost = entry_for(table, first);
  outermost->qualified = true;
  outermost->distinctive |= is_distinctive(row);
  entry_for(table, last + 1)->qualified = true;
}

static Entry *entry_for_last_word(Table *table, const Row *row) {
  const char *last = strrchr(row->cuda, ':');
  return entry_for(table, last ? last + 1 : row->cuda);
}

static void index_roles(Table *table, const Row *row) {
  Entry *entry = entry_for_last_word(table, row);
  bool follows_dot =
      row->kind == KIND_FIELD || (row->kind == KIND_MEMBER && !strchr(row->cuda, ':'));
  roles_parse(ROW_GET(row, IS), follows_dot ? &entry->member_roles : &entry->roles, NULL);
}

// A name's hazards add up in their order, and none of them makes a file CUDA.
static void index_hazard(Table *table, Row *row) {
  const Row **last = &entry_for_last_word(table, row)->hazard;
  while (*last)
    last = &((Row *)*last)->next;
  row->next = NULL;
  *last = row;
}

// Lists are newest first, so a user's row wins. One with no condition also hides the rows of
// earlier files, whose conditions would otherwise win over it.
static void index_row(Table *table, Row *row, bool from_user) {
  if (ROW_GET(row, IS))
    index_roles(table, row);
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
  entry->distinctive |= is_distinctive(row);
  if (row->kind < KIND_FIELD)
    index_qualified(table, row);
}

Table *index_build(GArray *rows, GPtrArray *memory, guint built_in) {
  size_t most = 1;
  FOR_EACH (const Row, row, rows)
    most += strchr(row->cuda, ':') ? MOST_ENTRIES_PER_ROW : 1;
  Table *table = g_new(Table, 1);
  guint bits = g_bit_storage(2 * most);
  *table =
      (Table){rows, g_new0(Entry, most), 0, g_new0(Slot, (size_t)1 << bits), bits, {0}, memory};
  for (guint i = 0; i < rows->len; i++) {
    Row *row = &g_array_index(rows, Row, i);
    if (row->kind == KIND_HAZARD)
      index_hazard(table, row);
    else
      index_row(table, row, i >= built_in);
  }
  return table;
}

void index_free(Table *table) {
  g_array_unref((GArray *)table->rows);
  g_free((void *)table->entries);
  g_free((void *)table->slots);
  g_ptr_array_unref(table->memory);
  g_free(table);
}

bool index_read(const char *path, GArray *rows, GPtrArray *memory, GError **error) {
  g_autoptr(GBytes) bytes = read_file(path, error);
  if (!bytes)
    return false;
  size_t size = g_bytes_get_size(bytes);
  char *name = g_strdup(path), *text = g_strndup(size ? g_bytes_get_data(bytes, NULL) : "", size);
  g_ptr_array_add(memory, name);
  g_ptr_array_add(memory, text);
  if (strlen(text) != size)
    return fail(error, "%s: holds NUL bytes, so it is UTF-16 or binary; save it as UTF-8", path);
  return rows_parse(name, text, rows, memory, error);
}
