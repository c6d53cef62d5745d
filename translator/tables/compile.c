// A step of the build: prints the tables in mappings/ as C data, read and indexed. Doing that at
// each start would take longer than porting a file does.
#include "tables/index.h"

#include <glob.h>
#include <stdio.h>
#include <unistd.h>

// Every string lies in one array, and equal lists of attributes are shared.
typedef struct {
  GString *text;
  size_t size;
  GHashTable *offsets; // in `text`, by string
  GString *attributes;
  GHashTable *lists; // their indices in `attributes`, by their C text
} Pool;

static void add_string(GString *out, Pool *pool, const char *string) {
  void *offset;
  if (!string) {
    g_string_append(out, "0,");
    return;
  }
  if (!g_hash_table_lookup_extended(pool->offsets, string, NULL, &offset)) {
    g_autofree char *escaped = g_strescape(string, NULL);
    g_string_append_printf(pool->text, "\"%s\\0\"\n", escaped);
    offset = GSIZE_TO_POINTER(pool->size);
    g_hash_table_insert(pool->offsets, (char *)string, offset);
    pool->size += strlen(string) + 1;
  }
  g_string_append_printf(out, "text+%zu,", GPOINTER_TO_SIZE(offset));
}

static void add_attributes(GString *out, Pool *pool, const Row *row) {
  g_autoptr(GString) list = g_string_new("");
  for (Attribute each = 0; each < ATTRIBUTE_COUNT; each++)
    add_string(list, pool, row->attributes[each]);
  void *index;
  if (!g_hash_table_lookup_extended(pool->lists, list->str, NULL, &index)) {
    index = GUINT_TO_POINTER(g_hash_table_size(pool->lists));
    g_hash_table_insert(pool->lists, g_strdup(list->str), index);
    g_string_append_printf(pool->attributes, "{%s},\n", list->str);
  }
  g_string_append_printf(out, "attributes[%u],", GPOINTER_TO_UINT(index));
}

static void add_link(GString *out, const Table *table, const Row *row) {
  if (row)
    g_string_append_printf(out, "rows+%td,", row - &g_array_index(table->rows, Row, 0));
  else
    g_string_append(out, "0,");
}

static void add_rows(GString *out, Pool *pool, const Table *table) {
  g_string_append(out, "static const Row rows[] = {\n");
  FOR_EACH (const Row, row, table->rows) {
    const char *strings[] = {row->cuda, row->hip, row->note, row->library, row->file};
    g_string_append(out, "{");
    for (size_t i = 0; i < G_N_ELEMENTS(strings); i++)
      add_string(out, pool, strings[i]);
    g_string_append_printf(out, "%d,%d,", row->line, row->kind);
    add_attributes(out, pool, row);
    add_link(out, table, row->next);
    g_string_append(out, "},\n");
  }
  g_string_append(out, "};\n");
}

static void add_index(GString *out, Pool *pool, const Table *table) {
  g_string_append(out, "static const Entry entries[] = {\n");
  for (const Entry *entry = table->entries; entry < table->entries + table->entry_count; entry++) {
    g_string_append(out, "{");
    add_string(out, pool, entry->spelling);
    add_link(out, table, entry->name);
    add_link(out, table, entry->field);
    add_link(out, table, entry->other);
    add_link(out, table, entry->hazard);
    g_string_append_printf(out, "%" G_GUINT64_FORMAT "U,%" G_GUINT64_FORMAT "U,%d,%d},\n",
                           entry->roles, entry->member_roles, entry->qualified, entry->distinctive);
  }
  g_string_append(out, "};\nstatic const Slot slots[] = {\n");
  for (guint i = 0; i < 1U << table->slot_bits; i++)
    g_string_append_printf(out, "{%uU,%u},\n", table->slots[i].hash, table->slots[i].entry);
  g_string_append(out, "};\n");
}

static void print_table(const Table *table) {
  g_autoptr(GString) text = g_string_new(""), attributes = g_string_new("");
  g_autoptr(GString) data = g_string_new("");
  g_autoptr(GHashTable) offsets = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GHashTable) lists = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  Pool pool = {text, 0, offsets, attributes, lists};
  add_rows(data, &pool, table);
  add_index(data, &pool, table);
  // A note's "??" would be taken for a trigraph.
  g_string_replace(text, "?", "\\?", 0);
  printf("#include \"tables/index.h\"\nstatic const char text[] =\n%s;\n"
         "static const char *const attributes[][ATTRIBUTE_COUNT] = {\n%s};\n%s"
         "static const GArray all = {(char *)rows, %u};\n"
         "const Table built_in_table = {&all, entries, %u, slots, %u, {\n",
         text->str, attributes->str, data->str, table->rows->len, table->entry_count,
         table->slot_bits);
  for (int i = 0; i < FILTER_WORDS; i++)
    printf("%" G_GUINT64_FORMAT "U,\n", table->filter[i]);
  printf("}, NULL};\n");
}

int main(int count, char **arguments) {
  glob_t files;
  if (count != 2 || chdir(arguments[1]) != 0 || glob("mappings/*.map", 0, NULL, &files) != 0)
    return complain("usage: compile_tables SOURCE-FOLDER");
  GArray *rows = NEW_ARRAY(Row);
  GPtrArray *memory = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GError) error = NULL;
  for (char **path = files.gl_pathv; *path && !error; path++)
    index_read(*path, rows, memory, &error);
  globfree(&files);
  Table *table = index_build(rows, memory, rows->len);
  if (!error)
    print_table(table);
  index_free(table);
  if (error)
    return complain("%s", error->message);
  return fflush(stdout) == 0 ? EXIT_DONE : EXIT_TROUBLE;
}
