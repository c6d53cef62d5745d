#include "options/configuration.h"

#include "files/read.h"
#include "options/command_list.h"
#include "writers/console.h"

#define FILE_NAME "cuport.conf"
#define PATH_VALUES "FILE DIR OUT PATH HEADER"

#define AS_WORD(name, summary) #name " "

typedef struct {
  Keys keys;
  GOptionEntry path;
  char *folder;      // the file's, as seen from the working folder
  char *section;     // NULL before the first
  GHashTable *given; // the entries that the command line settled
  GHashTable *seen;  // the entries that this part of the file has set
  const char *file;
  guint line;
} Reader;

char *configuration_find(void) {
  g_autofree char *here = path_real("."), *folder = g_strdup(here);
  for (;;) {
    g_autofree char *path = g_build_filename(folder, FILE_NAME, NULL);
    g_autofree char *repository = g_build_filename(folder, ".git", NULL);
    if (g_file_test(path, G_FILE_TEST_EXISTS))
      return path_relative(here, path);
    if (g_file_test(repository, G_FILE_TEST_EXISTS) || g_str_equal(folder, "/"))
      return NULL;
    g_autofree char *below = folder;
    folder = g_path_get_dirname(below);
  }
}

static bool is_list(const GOptionEntry *entry) {
  return entry->arg == G_OPTION_ARG_STRING_ARRAY || entry->arg == G_OPTION_ARG_FILENAME_ARRAY;
}

static bool is_set(const GOptionEntry *entry) {
  bool is_number = entry->arg == G_OPTION_ARG_NONE || entry->arg == G_OPTION_ARG_INT;
  return is_number ? *(int *)entry->arg_data != 0 : *(void **)entry->arg_data != NULL;
}

static void note_given(Reader *reader, const GOptionEntry *entries) {
  bool has_destination = is_set(&reader->path);
  for (const GOptionEntry *entry = entries; entry && entry->long_name; entry++)
    has_destination |= is_set(entry) && in_list(entry->long_name, reader->keys.destinations);
  for (const GOptionEntry *entry = entries; entry && entry->long_name; entry++)
    if (is_set(entry) || (has_destination && in_list(entry->long_name, reader->keys.destinations)))
      g_hash_table_add(reader->given, (void *)entry);
}

static const GOptionEntry *find_in(const GOptionEntry *entries, const char *key) {
  for (; entries && entries->long_name; entries++)
    if (g_str_equal(entries->long_name, key))
      return entries;
  return NULL;
}

static const GOptionEntry *find_entry(const Reader *reader, const char *key) {
  const GOptionEntry *entry = reader->section ? find_in(reader->keys.own, key) : NULL;
  for (const GOptionEntry *const *list = reader->keys.shared; *list && !entry; list++)
    entry = find_in(*list, key);
  return g_str_equal(key, "path") ? &reader->path : entry;
}

static void store_text(const Reader *reader, const GOptionEntry *entry, const char *value) {
  bool is_relative = in_list(entry->arg_description, PATH_VALUES) && *value != '/' &&
                     !g_str_equal(reader->folder, ".");
  char *text = is_relative ? g_build_filename(reader->folder, value, NULL) : g_strdup(value);
  if (!is_list(entry)) {
    g_free(*(char **)entry->arg_data);
    *(char **)entry->arg_data = text;
    return;
  }
  char ***list = entry->arg_data;
  guint length = *list ? g_strv_length(*list) : 0;
  *list = g_renew(char *, *list, length + 2);
  (*list)[length] = text;
  (*list)[length + 1] = NULL;
}

static bool store(const Reader *reader, const GOptionEntry *entry, const char *value,
                  GError **error) {
  gint64 number = g_str_equal(value, "true");
  if (entry->arg == G_OPTION_ARG_NONE && !number && !g_str_equal(value, "false"))
    return fail(error, "'%s' takes true or false, not '%s'", entry->long_name, value);
  if (entry->arg == G_OPTION_ARG_INT &&
      !g_ascii_string_to_signed(value, 10, 1, G_MAXINT, &number, NULL))
    return fail(error, "'%s' takes a number from 1 up, not '%s'", entry->long_name, value);
  if (g_hash_table_contains(reader->given, entry))
    return true;
  if (entry->arg == G_OPTION_ARG_NONE || entry->arg == G_OPTION_ARG_INT)
    *(int *)entry->arg_data = (int)number;
  else
    store_text(reader, entry, value);
  return true;
}

// `exclude = detail  # vendored` names no folder, since a value is the rest of its line. A pattern
// that failed would let --in-place rewrite what it should spare, so both readings are excluded.
static void weigh_comment(const Reader *reader, const GOptionEntry *entry, const char *value) {
  g_auto(GStrv) pieces = g_regex_split_simple("[ \\t]+(#|;\\s|//)", value, G_REGEX_RAW, 0);
  if (!pieces[0] || !pieces[1] || !*pieces[0] || g_str_equal(entry->long_name, "same"))
    return;
  bool excludes = g_str_equal(entry->long_name, "exclude");
  print_warning(
      "%s:%u: the value of '%s' seems to end in a comment, but a value is the rest of its line%s; "
      "put the comment on a line of its own",
      reader->file, reader->line, entry->long_name,
      excludes ? " (to be safe, what stands before the comment is excluded too)" : "");
  if (excludes && !g_hash_table_contains(reader->given, entry))
    store_text(reader, entry, pieces[0]);
}

static bool read_setting(Reader *reader, const char *key, const char *value, GError **error) {
  if (g_str_equal(key, "format"))
    return g_str_equal(value, "1") || fail(error, "format %s needs a later cuport", value);
  if (reader->section && !g_str_equal(reader->section, reader->keys.command))
    return true;
  const GOptionEntry *entry = find_entry(reader, key);
  if (!entry)
    return fail(error, "unknown key '%s'%s", key,
                find_in(reader->keys.own, key) ? " here; put it under the command's [name]" : "");
  if (!g_hash_table_add(reader->seen, (void *)entry) && !is_list(entry))
    return fail(error, "'%s' is set twice", key);
  weigh_comment(reader, entry, value);
  return *value ? store(reader, entry, value, error) : fail(error, "'%s' has no value", key);
}

static bool read_line(Reader *reader, char *line, GError **error) {
  if (!*line || *line == '#')
    return true;
  if (*line == '[' && g_str_has_suffix(line, "]")) {
    line[strlen(line) - 1] = '\0';
    reader->section = line + 1;
    g_hash_table_remove_all(reader->seen);
    return in_list(reader->section, COMMANDS(AS_WORD)) ||
           fail(error, "unknown command '%s'", reader->section);
  }
  char *key = strsep(&line, "=");
  if (!line || line == key + 1)
    return fail(error, "expected 'key = value' or '[command]'");
  return read_setting(reader, g_strchomp(key), g_strchug(line), error);
}

bool configuration_apply(const char *path, Keys keys, GError **error) {
  g_autoptr(GBytes) bytes = read_file(path, error);
  if (!bytes)
    return false;
  g_autofree char *text = g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
  if (text && strlen(text) != g_bytes_get_size(bytes))
    return fail(error, "%s: holds NUL bytes, so it is UTF-16 or binary; save it as UTF-8", path);
  g_autofree char *folder = g_path_get_dirname(path);
  g_autoptr(GHashTable) given = g_hash_table_new(NULL, NULL), seen = g_hash_table_new(NULL, NULL);
  GOptionEntry operands = {"path", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, keys.operands, NULL, "PATH"};
  Reader reader = {keys, operands, folder, NULL, given, seen, path, 1};
  if (is_set(&reader.path))
    g_hash_table_add(given, &reader.path);
  note_given(&reader, keys.own);
  for (const GOptionEntry *const *list = keys.shared; *list; list++)
    note_given(&reader, *list);
  char *rest = text && g_str_has_prefix(text, "\xEF\xBB\xBF") ? text + 3 : text;
  for (; rest; reader.line++)
    if (!read_line(&reader, g_strstrip(strsep(&rest, "\n")), error))
      return g_prefix_error(error, "%s:%u: ", path, reader.line), false;
  return true;
}
