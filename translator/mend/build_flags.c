#include "mend/build_flags.h"

#include "files/read.h"
#include "mend/defaults.h"
#include "reader/port_evidence.h"

#define FOLDER "(?:^|[\\s=\"])-I *(?:\\$[({]\\w+[)}]/)?([\\w./+-]+)(?=[\\s\")]|$)"
#define CMAKE_FOLDERS "(?i)include_directories *\\(([^)]*)\\)"
#define CMAKE_FOLDER                                                                               \
  "(?:^|[\\s\"])(?:\\$\\{\\w+_(?:SOURCE|LIST)_DIR\\}/?|(?=[\\w.]))([\\w./+-]*)(?=[\\s\"]|$)"
#define DEFINE "(?:^|[\\s=\"(])-D *(\\w+(?:=(?:[\\w.+-]+|\\$[({]\\w+[)}]))?)(?=[\\s\")]|$)"
// The shell takes a Makefile's plain quotes away.
#define MAKE_STRING "-D *(\\w+)=(?:\"?\\\\\"|'\")"
#define CMAKE_STRING "-D(\\w+)=\\\\?\""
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

// `-DSIZE=$(size)` takes the value of `size ?= 8`.
static GPtrArray *defines_in(const Defaults *defaults, const char *statements) {
  g_autoptr(GPtrArray) spelt = captures(DEFINE, statements);
  GPtrArray *defines = words_new();
  FOR_EACH_POINTER (const char, each, spelt) {
    g_autofree char *define = defaults_expand(defaults, each, NULL);
    if (!define[strspn(define, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_=.+-")])
      words_add(defines, define, NULL);
  }
  return defines;
}

static void take_defaults(BuildFlags *flags, const Defaults *defaults, const char *string_pattern) {
  g_ptr_array_extend_and_steal(flags->defines, defines_in(defaults, defaults->always->str));
  g_autoptr(GPtrArray) by_default = defines_in(defaults, defaults->by_default->str);
  FOR_EACH_POINTER (const char, define, by_default)
    words_add(names_processor(define) ? flags->defines : flags->optional_defines, define, NULL);
  g_autofree char *all = g_strconcat(defaults->always->str, defaults->by_default->str, NULL);
  // Any text serves for a string, unless it names a header.
  g_autoptr(GPtrArray) strings = captures(string_pattern, all);
  FOR_EACH_POINTER (const char, name, strings)
    g_ptr_array_add(flags->optional_defines, g_strconcat(name, "=\"?\"", NULL));
  g_autoptr(GPtrArray) standards = captures(STANDARD, all);
  FOR_EACH_POINTER (const char, standard, standards)
    flags->standard = MAX(flags->standard, (int)g_ascii_strtoll(standard, NULL, 10));
}

// A folder does no harm where the build would leave it out, so conditionals count too.
static void take_folders(BuildFlags *flags, const char *text, const char *folder) {
  g_autoptr(GPtrArray) folders = captures(FOLDER, text), commands = captures(CMAKE_FOLDERS, text);
  // Words such as PUBLIC name no folder.
  FOR_EACH_POINTER (const char, arguments, commands)
    g_ptr_array_extend_and_steal(folders, captures(CMAKE_FOLDER, arguments));
  FOR_EACH_POINTER (const char, each, folders)
    if (*each != '/')
      g_ptr_array_add(flags->folders, g_canonicalize_filename(each, folder));
}

// NULL if there is no such file.
static Source *read_build_file(BuildFlags *flags, const char *folder, const char *name) {
  g_autofree char *path = g_build_filename(folder, name, NULL);
  g_autoptr(GBytes) bytes = read_file(path, NULL);
  if (!bytes || g_bytes_get_size(bytes) == 0)
    return NULL;
  g_autofree char *text = g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
  take_folders(flags, text, folder);
  flags->is_separable |= g_regex_match_simple(SEPARABLE_PATTERN, text, G_REGEX_RAW, 0);
  return source_new(path, bytes);
}

BuildFlags build_flags_for(const char *source, const char *root, bool has_own_port) {
  BuildFlags flags = {words_new(), words_new(), words_new(), OLDEST_STANDARD, false};
  g_autoptr(Source) makefile = NULL;
  g_autoptr(GPtrArray) cmake_files = g_ptr_array_new_with_free_func((GDestroyNotify)source_free);
  g_autofree char *folder = g_strdup(source);
  for (char *slash; (slash = strrchr(folder, '/')) && slash > folder;) {
    *slash = '\0';
    // A Makefile stands alone, and CMake's folders inherit.
    if ((makefile = read_build_file(&flags, folder, "Makefile")))
      break;
    Source *cmake = read_build_file(&flags, folder, "CMakeLists.txt");
    if (cmake)
      g_ptr_array_insert(cmake_files, 0, cmake);
    else if (!path_below(folder, root))
      break;
  }
  g_auto(Defaults) of_cmake = defaults_new(has_own_port);
  defaults_read_cmake(&of_cmake, cmake_files, source);
  take_defaults(&flags, &of_cmake, CMAKE_STRING);
  if (makefile) {
    g_auto(Defaults) of_make = defaults_new(has_own_port);
    defaults_read_makefile(&of_make, makefile, source);
    take_defaults(&flags, &of_make, MAKE_STRING);
  }
  return flags;
}

void build_flags_clear(BuildFlags *flags) {
  g_clear_pointer(&flags->folders, g_ptr_array_unref);
  g_clear_pointer(&flags->defines, g_ptr_array_unref);
  g_clear_pointer(&flags->optional_defines, g_ptr_array_unref);
}
