#include "mend/build_flags.h"

#include "files/read.h"
#include "reader/port_evidence.h"

#define OPENS "^ *(ifn?eq|ifn?def|if)\\b"
#define CLOSES "^ *endif\\b"
// `debug: FLAGS += -DTRACE`
#define FOR_ONE_TARGET "^(?!all\\b)[^=:%\\s][^=:%]*: *\\w+ *[:+?]?="
#define FOLDER "(?:^|[\\s=\"])-I *(?:\\$[({]\\w+[)}]/)?([\\w./+-]+)(?=[\\s\")]|$)"
#define CMAKE_FOLDERS "(?i)include_directories *\\(([^)]*)\\)"
#define CMAKE_FOLDER                                                                               \
  "(?:^|[\\s\"])(?:\\$\\{\\w+_(?:SOURCE|LIST)_DIR\\}/?|(?=[\\w.]))([\\w./+-]*)(?=[\\s\"]|$)"
#define DEFINE "(?:^|[\\s=\"(])-D *(\\w+(?:=(?:[\\w.+-]+|\\$[({]\\w+[)}]))?)(?=[\\s\")]|$)"
#define STANDARD "(?:std[= ]c\\+\\+|_STANDARD +|_std_)(2\\d)\\b"

enum { OLDEST_STANDARD = 17 }; // that ROCm's libraries take

// The first group of each match.
static GPtrArray *captures(const char *pattern, const char *text) {
  g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  GPtrArray *found = words_new();
  for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match);
       g_match_info_next(match, NULL))
    g_ptr_array_add(found, g_match_info_fetch(match, 1));
  return found;
}

// Less comments, conditionals, and the recipes and targets' own flags that are for other sources.
static char *lines_that_apply(const char *text, const char *name) {
  g_autoptr(GRegex) opens = g_regex_new(OPENS, G_REGEX_RAW | G_REGEX_CASELESS, 0, NULL);
  g_autoptr(GRegex) closes = g_regex_new(CLOSES, G_REGEX_RAW | G_REGEX_CASELESS, 0, NULL);
  g_autoptr(GRegex) for_one_target = g_regex_new(FOR_ONE_TARGET, G_REGEX_RAW, 0, NULL);
  g_autofree char *object = g_strdup_printf("%.*s.o", (int)strcspn(name, "."), name);
  g_autoptr(GString) joined = g_string_new(text);
  g_string_replace(joined, "\\\n", " ", 0);
  g_auto(GStrv) lines = g_strsplit(joined->str, "\n", -1);
  GString *kept = g_string_new("");
  int depth = 0;
  for (char **line = lines; *line; line++) {
    *strchrnul(*line, '#') = '\0';
    depth += g_regex_match(opens, *line, 0, NULL) - g_regex_match(closes, *line, 0, NULL);
    bool is_for_some = **line == '\t' || strstr(*line, "target_") ||
                       (g_regex_match(for_one_target, *line, 0, NULL) && !strstr(*line, object));
    if (depth <= 0 && (!is_for_some || strstr(*line, name)))
      g_string_append_printf(kept, "%s\n", *line);
  }
  return g_string_free(kept, FALSE);
}

// `-DSIZE=$(size)` takes the value of `size ?= 8`.
static void add_define(BuildFlags *flags, const char *define, const char *lines) {
  const char *variable = strchr(define, '$');
  if (!variable) {
    words_add(flags->defines, define, NULL);
    return;
  }
  g_autofree char *pattern =
      g_strdup_printf("^%.*s *[:?]?= *([\\w.+-]+)\\s*$", (int)strlen(variable) - 3, variable + 2);
  g_autoptr(GPtrArray) values = captures(pattern, lines);
  if (values->len)
    g_ptr_array_add(flags->defines, g_strdup_printf("%.*s%s", (int)(variable - define), define,
                                                    (char *)values->pdata[0]));
}

// Returns whether there is such a file.
static bool read_build_file(BuildFlags *flags, const char *folder, const char *file,
                            const char *source) {
  g_autofree char *path = g_build_filename(folder, file, NULL);
  g_autoptr(GBytes) bytes = read_file(path, NULL);
  if (!bytes || g_bytes_get_size(bytes) == 0)
    return false;
  g_autofree char *text = g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
  g_autofree char *lines = lines_that_apply(text, strrchr(source, '/') + 1);
  g_autoptr(GPtrArray) folders = captures(FOLDER, text), defines = captures(DEFINE, lines);
  g_autoptr(GPtrArray) standards = captures(STANDARD, lines);
  g_autoptr(GPtrArray) commands = captures(CMAKE_FOLDERS, text);
  // Words such as PUBLIC name no folder, and do no harm.
  FOR_EACH_POINTER (const char, arguments, commands)
    g_ptr_array_extend_and_steal(folders, captures(CMAKE_FOLDER, arguments));
  FOR_EACH_POINTER (const char, each, folders)
    if (*each != '/')
      g_ptr_array_add(flags->folders, g_canonicalize_filename(each, folder));
  FOR_EACH_POINTER (const char, define, defines)
    add_define(flags, define, lines);
  FOR_EACH_POINTER (const char, standard, standards)
    flags->standard = MAX(flags->standard, (int)g_ascii_strtoll(standard, NULL, 10));
  flags->is_separable |= g_regex_match_simple(SEPARABLE_PATTERN, text, G_REGEX_RAW, 0);
  return true;
}

BuildFlags build_flags_for(const char *source, const char *root) {
  BuildFlags flags = {words_new(), words_new(), OLDEST_STANDARD, false};
  g_autofree char *folder = g_strdup(source);
  for (char *slash; (slash = strrchr(folder, '/')) && slash > folder;) {
    *slash = '\0';
    // A Makefile stands alone, and CMake's folders inherit.
    if (read_build_file(&flags, folder, "Makefile", source) ||
        (!read_build_file(&flags, folder, "CMakeLists.txt", source) && !path_below(folder, root)))
      break;
  }
  return flags;
}

void build_flags_clear(BuildFlags *flags) {
  g_clear_pointer(&flags->folders, g_ptr_array_unref);
  g_clear_pointer(&flags->defines, g_ptr_array_unref);
}
