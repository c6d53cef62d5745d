#include "base/words.h"
#include "build_files/cmake_reader.h"
#include "mend/defaults.h"

#define TARGET_COMMANDS                                                                            \
  "add_library add_executable cuda_add_library cuda_add_executable target_sources"
// These name a variable and leave its value alone.
#define READING_COMMANDS "mark_as_advanced message set_property"

typedef struct {
  Defaults *defaults;
  const char *source;
  GPtrArray *target_statements; // in pairs: a target, and a statement about it
  char *own_target;             // the first that lists the source
  char *likely_target;          // the innermost file's first whose sources are not all known
  bool has_likely_target_here;
} Reader;

static bool is_quoted(const Source *file, const Command *command, guint index) {
  return file->text[g_array_index(command->arguments, Range, index).begin] == '"';
}

// Expanded, and without quotes.
static GPtrArray *arguments_of(const Defaults *defaults, const Source *file,
                               const Command *command) {
  GPtrArray *arguments = words_new();
  FOR_EACH (const Range, range, command->arguments) {
    guint quote = is_quoted(file, command, arguments->len) && range->end - range->begin >= 2;
    g_autofree char *text =
        g_strndup(file->text + range->begin + quote, range->end - range->begin - 2 * quote);
    g_ptr_array_add(arguments, defaults_expand(defaults, text, NULL));
  }
  return arguments;
}

static char *joined(const GPtrArray *arguments, guint first, guint end) {
  GString *text = g_string_new("");
  for (guint i = first; i < end; i++)
    g_string_append_printf(text, i > first ? ";%s" : "%s", (char *)arguments->pdata[i]);
  return g_string_free(text, FALSE);
}

// A bare word that is tested stands for a variable. One that is not set here may be by a module.
static const char *tested(const Defaults *defaults, const char *word, bool is_literal) {
  if (is_literal || value_is_on(word) != MAYBE)
    return word;
  const char *value = defaults_get(defaults, word);
  return value ? value : UNKNOWN_VALUE;
}

// The arguments from `at` to `end` hold no AND and no OR.
static Truth simple_test(const Defaults *defaults, const Source *file, const Command *command,
                         char *const *words, guint at, guint end) {
  bool is_negated = false;
  for (; at < end && g_str_equal(words[at], "NOT"); at++)
    is_negated = !is_negated;
  Truth holds = MAYBE;
  const char *left = at < end ? tested(defaults, words[at], is_quoted(file, command, at)) : NULL;
  if (end - at == 1) {
    holds = value_is_on(left);
  } else if (end - at == 3 && in_list(words[at + 1], "STREQUAL EQUAL")) {
    const char *right = words[at + 2];
    bool is_literal = is_quoted(file, command, at + 2) || !defaults_has(defaults, right);
    holds = values_are_equal(left, tested(defaults, right, is_literal));
  }
  return is_negated ? truth_not(holds) : holds;
}

// CMake takes AND and OR from left to right.
static Truth test(const Defaults *defaults, const Source *file, const Command *command,
                  const GPtrArray *arguments) {
  const char *text = file->text + command->range.begin;
  guint length = command->range.end - command->range.begin;
  if (memchr(text, '(', length) != memrchr(text, '(', length))
    return MAYBE;
  char *const *words = (char *const *)arguments->pdata;
  Truth holds = NO;
  for (guint at = 0, end; at < arguments->len; at = end + 1) {
    for (end = at; end < arguments->len && !in_list(words[end], "AND OR");)
      end++;
    Truth next = simple_test(defaults, file, command, words, at, end);
    holds = at && g_str_equal(words[at - 1], "AND") ? MIN(holds, next) : MAX(holds, next);
  }
  return holds;
}

static void follow_variables(Defaults *defaults, const char *command, const GPtrArray *arguments) {
  const char *name = arguments->pdata[0];
  guint end = arguments->len;
  if (g_str_equal(command, "option")) {
    if (!defaults_has(defaults, name))
      defaults_set(defaults, name, end > 2 ? arguments->pdata[2] : "OFF");
  } else if (g_str_equal(command, "set")) {
    bool is_cached =
        g_ptr_array_find_with_equal_func((GPtrArray *)arguments, "CACHE", g_str_equal, &end);
    g_autofree char *value = joined(arguments, 1, end);
    if (!is_cached || !defaults_has(defaults, name) || words_hold(arguments, "FORCE"))
      defaults_set(defaults, name, value);
  } else if (g_str_equal(command, "list") && g_str_equal(name, "APPEND") && end > 2) {
    const char *list = arguments->pdata[1], *before = defaults_get(defaults, list);
    g_autofree char *more = joined(arguments, 2, end);
    g_autofree char *value = g_strconcat(before ? before : UNKNOWN_VALUE, ";", more, NULL);
    defaults_set(defaults, list, value);
  } else if (!in_list(command, READING_COMMANDS)) {
    FOR_EACH_POINTER (const char, argument, arguments)
      if (defaults_has(defaults, argument))
        defaults_set(defaults, argument, UNKNOWN_VALUE);
  }
}

// An item such as ${PROJECT_SOURCE_DIR}/src/a.cu, of which the folder is not known.
static bool lists_source(char *const *items, const char *source) {
  for (; *items; items++) {
    const char *unknown = strrchr(*items, '}'), *tail = unknown ? unknown + 1 : *items;
    g_autofree char *path = g_canonicalize_filename(tail, "/");
    if (*tail && g_str_has_suffix(source, path))
      return true;
  }
  return false;
}

static void note_target(Reader *reader, char *const *items) {
  if (!reader->own_target && lists_source(items + 1, reader->source))
    reader->own_target = g_strdup(*items);
  for (char *const *item = items + 1; *item && !reader->has_likely_target_here; item++)
    if (g_str_has_suffix(*item, "}") || g_str_equal(*item, UNKNOWN_VALUE)) {
      g_free(reader->likely_target);
      reader->likely_target = g_strdup(*items);
      reader->has_likely_target_here = true;
    }
}

static char *as_flags(const char *command, char *const *items) {
  bool are_macros = g_str_has_suffix(command, "_compile_definitions");
  GString *text = g_string_new("");
  for (items += g_str_has_prefix(command, "target_"); *items; items++)
    if (!in_list(*items, "PRIVATE PUBLIC INTERFACE") && **items)
      g_string_append_printf(text, are_macros && **items != '-' ? " -D%s" : " %s", *items);
  return g_string_free(text, FALSE);
}

static void keep_command(Reader *reader, const char *command, const GPtrArray *arguments) {
  g_autofree char *list = joined(arguments, 0, arguments->len);
  g_auto(GStrv) items = g_strsplit(list, ";", -1);
  Truth applies = defaults_apply(reader->defaults);
  if (!*items || applies == NO || g_str_equal(command, "message"))
    return;
  if (in_list(command, TARGET_COMMANDS))
    note_target(reader, items);
  g_autofree char *flags = as_flags(command, items);
  if (strstr(command, "target_") || in_list(command, TARGET_COMMANDS)) {
    if (applies == YES)
      words_add(reader->target_statements, *items, flags, NULL);
  } else if (!strstr(command, "source_files") || lists_source(items, reader->source)) {
    defaults_keep(reader->defaults, flags);
  }
}

static void read_file_commands(Reader *reader, const Source *file) {
  Defaults *defaults = reader->defaults;
  g_autoptr(GArray) unread = NEW_ARRAY(Range), commands = cmake_commands(file, unread);
  reader->has_likely_target_here = false;
  FOR_EACH (const Command, command, commands) {
    g_autoptr(GPtrArray) arguments = arguments_of(defaults, file, command);
    if (g_str_equal(command->name, "if"))
      defaults_open(defaults);
    if (in_list(command->name, "if elseif")) {
      defaults_branch(defaults, test(defaults, file, command, arguments));
    } else if (g_str_equal(command->name, "else")) {
      defaults_branch(defaults, YES);
    } else if (g_str_equal(command->name, "endif")) {
      defaults_close(defaults);
    } else if (arguments->len) {
      keep_command(reader, command->name, arguments);
      follow_variables(defaults, command->name, arguments);
    }
  }
}

void defaults_read_cmake(Defaults *defaults, const GPtrArray *files, const char *source) {
  static const char *const platform[][2] = {
      {"UNIX", "1"},  {"LINUX", "1"}, {"WIN32", "0"},  {"MSVC", "0"},
      {"APPLE", "0"}, {"MINGW", "0"}, {"CYGWIN", "0"}, {"CMAKE_SYSTEM_NAME", "Linux"}};
  for (size_t i = 0; i < G_N_ELEMENTS(platform); i++)
    defaults_set(defaults, platform[i][0], platform[i][1]);
  g_autoptr(GPtrArray) statements = words_new();
  Reader reader = {.defaults = defaults, .source = source, .target_statements = statements};
  FOR_EACH_POINTER (const Source, file, files)
    defaults_choose_back_end(defaults, file);
  FOR_EACH_POINTER (const Source, file, files)
    read_file_commands(&reader, file);
  const char *target = reader.own_target ? reader.own_target : reader.likely_target;
  for (guint i = 0; target && i < statements->len; i += 2)
    if (g_str_equal(statements->pdata[i], target))
      g_string_append_printf(defaults->by_default, "%s\n", (char *)statements->pdata[i + 1]);
  g_free(reader.own_target);
  g_free(reader.likely_target);
}
