// nvcc spells -I, -D and -U as other compilers do, so every entry is read as one of nvcc's.
#include "nvcc/compile_commands.h"

#include "base/words.h"
#include "files/read.h"
#include "nvcc/nvcc_line.h"

#include <jansson.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

typedef struct {
  const Settings *settings;
  GHashTable *items; // by absolute path
  GPtrArray *folders;
} Database;

static GStrv words_of(const json_t *entry, GError **error) {
  const json_t *arguments = json_object_get(entry, "arguments");
  const char *command = json_string_value(json_object_get(entry, "command"));
  GStrv split = NULL;
  if (json_array_size(arguments) == 0 && !command)
    return fail(error, "it has neither \"arguments\" nor \"command\""), NULL;
  if (json_array_size(arguments) == 0)
    return g_shell_parse_argv(command, NULL, &split, error) ? split : NULL;
  g_autoptr(GPtrArray) words = words_new();
  for (size_t i = 0; i < json_array_size(arguments); i++) {
    const char *word = json_string_value(json_array_get(arguments, i));
    if (!word)
      return fail(error, "an argument is no string"), NULL;
    words_add(words, word, NULL);
  }
  return words_to_strv(words);
}

static void take_flags(const Database *database, Item *item, const NvccLine *line,
                       const char *folder) {
  g_autoptr(GPtrArray) folders = words_new(), defines = words_new(), undefines = words_new();
  words_add_list(folders, database->settings->include_folders);
  FOR_EACH_POINTER (const char, each, line->include_folders) {
    char *absolute = g_canonicalize_filename(each, folder);
    g_ptr_array_add(folders, absolute);
    if (!words_hold(database->folders, absolute))
      words_add(database->folders, absolute, NULL);
  }
  words_extend(defines, line->defines);
  words_add_list(defines, database->settings->defines);
  words_extend(undefines, line->undefines);
  words_add_list(undefines, database->settings->undefines);
  // Of a file that is compiled several times, the first entry counts.
  if (item && !item->include_folders) {
    item->include_folders = words_to_strv(folders);
    item->defines = words_to_strv(defines);
    item->undefines = words_to_strv(undefines);
  }
}

// hipcc takes any C++ file for HIP.
static void take_dialect(Item *item, const NvccLine *line, const char *compiler) {
  item->is_host_code = g_strcmp0(nvcc_line_language(line, item->absolute), "c++") == 0 &&
                       !g_str_has_suffix(compiler, "hipcc");
  const char *year = line->standard ? strstr(line->standard, "++2") : NULL;
  item->standard = year && g_ascii_isdigit(year[3]) ? 20 + g_ascii_digit_value(year[3]) : 0;
}

static bool take_entry(const Database *database, const json_t *entry, GError **error) {
  const char *given = json_string_value(json_object_get(entry, "directory"));
  const char *file = json_string_value(json_object_get(entry, "file"));
  if (!given || !file)
    return fail(error, "it lacks \"directory\" or \"file\"");
  g_autofree char *folder = g_canonicalize_filename(given, NULL);
  g_auto(GStrv) words = words_of(entry, error);
  g_auto(NvccLine) line = {0};
  if (!words || !nvcc_line_read(&line, words + 1, folder, error))
    return false;
  g_autofree char *spelt = g_canonicalize_filename(file, folder), *real = path_real(spelt);
  Item *item = g_hash_table_lookup(database->items, real);
  if (item && !item->include_folders)
    take_dialect(item, &line, *words);
  take_flags(database, item, &line, folder);
  return true;
}

bool compile_commands_apply(const char *path, Plan *plan, Settings *settings, GError **error) {
  g_autofree char *file = g_build_filename(
      path, g_file_test(path, G_FILE_TEST_IS_DIR) ? "compile_commands.json" : NULL, NULL);
  g_autoptr(GBytes) bytes = read_file(file, error);
  if (!bytes)
    return false;
  json_error_t problem;
  size_t size;
  const char *text = g_bytes_get_data(bytes, &size);
  // Windows' tools start the file with a byte order mark.
  size_t mark = size >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
  g_autoptr(json_t) entries = json_loadb(mark ? text + mark : text, size - mark, 0, &problem);
  if (!entries)
    return fail(error, "%s:%d: %s", file, MAX(problem.line, 1), problem.text);
  if (!json_is_array(entries))
    return fail(error, "%s: is not a list of compile commands", file);
  g_autoptr(GHashTable) items = g_hash_table_new(g_str_hash, g_str_equal);
  FOR_EACH (Item, item, plan->items)
    g_hash_table_insert(items, item->absolute, item);
  g_autoptr(GPtrArray) folders = words_new();
  words_add_list(folders, settings->include_folders);
  for (size_t i = 0; i < json_array_size(entries); i++)
    if (!take_entry(&(Database){settings, items, folders}, json_array_get(entries, i), error))
      return g_prefix_error(error, "%s: entry %zu: ", file, i + 1), false;
  g_strfreev(settings->include_folders);
  settings->include_folders = words_to_strv(folders);
  return true;
}
