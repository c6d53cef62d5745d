// A user's mapping table, and then a port of code that uses its first rows.
#include "fuzz/targets.h"

enum { ROWS_USED = 8, PORTED_ONE_IN = 31 };

static void append_use(GString *text, const Row *row) {
  g_autoptr(GString) use = g_string_new(
      row->kind == KIND_HEADER ? "#include <@>\n"
      : row->kind == KIND_PTX
          ? "asm(\"@ %0, %1, %2;\" : \"=r\"(a) : \"r\"(b), \"r\"(c));\n"
            "asm(\"mov.u32 %0, %@;\" : \"=r\"(a));\n"
          : "a = @(); @(a); b = @(k, 1, c) + d.@ + @::e + @x;\n#if @ > 1\n(@)0;\n#endif\n");
  g_string_replace(use, "@", row->cuda, 0);
  g_string_append(text, use->str);
}

static void port_with(GBytes *input) {
  input_save(input, "user.map");
  g_autoptr(GError) error = NULL;
  g_autoptr(Table) table = table_load((char *[]){"user.map", NULL}, &error);
  g_assert(table ? !error : g_str_has_prefix(error->message, "user.map:"));
  if (!table)
    return;
  GString *text = g_string_new("__global__ void k() {\n");
  int used = 0;
  FOR_EACH (const Row, row, table_rows(table))
    if (g_str_equal(row->file, "user.map") && used++ < ROWS_USED)
      append_use(text, row);
  g_autoptr(GBytes) source = g_string_free_to_bytes(g_string_append(text, "}\n"));
  check_port(table, &input_options(input)->settings, source);
}

// A port takes a thousand times as long as the parse, so only inputs of some sizes get one.
void fuzz_tables(GBytes *input) {
  g_autofree char *text = input_text(input);
  g_autoptr(GArray) rows = NEW_ARRAY(Row);
  g_autoptr(GPtrArray) memory = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GError) error = NULL;
  bool is_read = rows_parse("user.map", text, rows, memory, &error);
  g_assert(is_read ? !error : g_str_has_prefix(error->message, "user.map:"));
  FOR_EACH (const Row, row, rows) {
    g_assert(row->hip || row->note);
    g_free(row_format(row));
  }
  if (is_read && g_bytes_get_size(input) % PORTED_ONE_IN == 0)
    port_with(input);
}
