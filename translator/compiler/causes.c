#include "compiler/causes.h"

#include "files/read.h"

#include <stdio.h>

static int compare_errors(const void *a, const void *b, void *counts) {
  const CompileError *left = a, *right = b;
  int order = GPOINTER_TO_INT(g_hash_table_lookup(counts, right->cause)) -
              GPOINTER_TO_INT(g_hash_table_lookup(counts, left->cause));
  order = order ? order : strcmp(left->cause, right->cause);
  order = order ? order : strcmp(left->path, right->path);
  return order ? order : (left->line > right->line) - (left->line < right->line);
}

static char *line_of(const char *path, guint number) {
  g_autoptr(GBytes) bytes = read_file(path, NULL);
  g_autofree char *text =
      bytes ? g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)) : NULL;
  const char *line = text;
  while (line && number-- > 1)
    line = strchr(line, '\n') ? strchr(line, '\n') + 1 : NULL;
  return line ? g_strndup(line, MIN(strcspn(line, "\r\n"), 240)) : g_strdup("");
}

static void append_error(GString *text, const CompileError *error, const char *name) {
  g_autofree char *line = line_of(error->path, error->line);
  append_printable(text, name);
  g_string_append_printf(text, ":%u: error: ", error->line);
  append_printable(text, error->message);
  g_string_append_printf(text, "\n%5u | ", error->line);
  append_printable(text, line);
  g_string_append_c(text, '\n');
}

guint print_causes(GArray *errors, GHashTable *names) {
  g_autoptr(GHashTable) counts = g_hash_table_new(g_str_hash, g_str_equal);
  FOR_EACH (const CompileError, error, errors) {
    int count = GPOINTER_TO_INT(g_hash_table_lookup(counts, error->cause));
    g_hash_table_insert(counts, error->cause, GINT_TO_POINTER(count + 1));
  }
  g_array_sort_with_data(errors, compare_errors, counts);
  g_autoptr(GString) text = g_string_new("");
  const char *cause = NULL;
  FOR_EACH (const CompileError, error, errors) {
    if (g_strcmp0(cause, error->cause) != 0) {
      g_string_append(text, cause ? "\n== " : "== ");
      append_printable(text, cause = error->cause);
      g_string_append_printf(text, " (%d)\n", GPOINTER_TO_INT(g_hash_table_lookup(counts, cause)));
    }
    append_error(text, error, g_hash_table_lookup(names, error->path));
  }
  fputs(text->str, stderr);
  return g_hash_table_size(counts);
}
