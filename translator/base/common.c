#include "base/common.h"

#include <errno.h>
#include <stdio.h>

bool fail(GError **error, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_propagate_error(error,
                    g_error_new_valist(G_FILE_ERROR, G_FILE_ERROR_FAILED, format, arguments));
  va_end(arguments);
  return false;
}

bool fail_errno(GError **error, const char *path, const char *action) {
  return fail(error, "%s: cannot %s: %s", path, action, g_strerror(errno));
}

bool fail_because(GError **error, const char *path, const char *action, GError *cause) {
  const char *reason = g_strrstr(cause->message, ": ");
  fail(error, "%s: cannot %s: %s", path, action, reason ? reason + 2 : cause->message);
  g_error_free(cause);
  return false;
}

void append_printable(GString *text, const char *line) {
  for (; *line; line++)
    g_string_append_c(text, *line != '\t' && g_ascii_iscntrl(*line) ? '?' : *line);
}

ExitStatus complain(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *message = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  // A file's name must not steer the terminal.
  for (char *at = message; *at; at++)
    if (g_ascii_iscntrl(*at) && *at != '\t' && *at != '\n')
      *at = '?';
  fprintf(stderr, "cuport: error: %s\n", message);
  return EXIT_TROUBLE;
}

static bool ends_item(char c) { return c == ' ' || c == ',' || c == '\0'; }

bool in_list(const char *word, const char *list) {
  size_t length = strlen(word);
  if (!list || length == 0 || strpbrk(word, " ,"))
    return false;
  for (const char *at = list; (at = strstr(at, word)); at++)
    if ((at == list || ends_item(at[-1])) && ends_item(at[length]))
      return true;
  return false;
}

const char *bytes_find(GBytes *bytes, const char *text) {
  size_t size;
  const void *data = g_bytes_get_data(bytes, &size);
  return size ? memmem(data, size, text, strlen(text)) : NULL;
}

bool is_identifier(const char *text) {
  if (!*text || g_ascii_isdigit(*text))
    return false;
  while (is_word_byte(*text))
    text++;
  return !*text;
}

GHashTable *string_set_new(void) {
  return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

int compare_strings(const void *a, const void *b) {
  return strcmp(*(const char *const *)a, *(const char *const *)b);
}

GPtrArray *sorted_keys(GHashTable *table) {
  GPtrArray *keys = g_ptr_array_sized_new(g_hash_table_size(table));
  GHashTableIter each;
  g_hash_table_iter_init(&each, table);
  for (void *key; g_hash_table_iter_next(&each, &key, NULL);)
    g_ptr_array_add(keys, key);
  g_ptr_array_sort(keys, compare_strings);
  return keys;
}

void append_keys(GPtrArray *list, GHashTable *set) {
  g_autoptr(GPtrArray) keys = sorted_keys(set);
  FOR_EACH_POINTER (const char, key, keys)
    g_ptr_array_add(list, g_strdup(key));
}

const char *path_below(const char *path, const char *folder) {
  size_t length = g_str_equal(folder, "/") ? 0 : strlen(folder);
  if (strncmp(path, folder, length) != 0)
    return NULL;
  return path[length] == '/' ? path + length + 1 : path[length] ? NULL : "";
}

char *path_relative(const char *folder, const char *path) {
  GString *way = g_string_new("");
  g_autofree char *ancestor = g_strdup(folder);
  while (!path_below(path, ancestor)) {
    *strrchr(ancestor, '/') = '\0';
    g_string_append(way, "../");
  }
  g_string_append(way, path_below(path, ancestor));
  return g_string_free(way, FALSE);
}

char *path_to_top(const char *relative) {
  GString *way = g_string_new("");
  for (; (relative = strchr(relative, '/')); relative++)
    g_string_append(way, "../");
  return g_string_free(way, FALSE);
}

char *path_real(const char *path) {
  char *real = realpath(path, NULL);
  if (real)
    return real;
  g_autofree char *absolute = g_canonicalize_filename(path, NULL);
  g_autofree char *parent = g_path_get_dirname(absolute);
  g_autofree char *name = g_path_get_basename(absolute);
  g_autofree char *real_parent = path_real(parent);
  return g_build_filename(real_parent, name, NULL);
}
