// --rename and --ext in a build file: the sources' macros and paths change, so every word does
// that is not the toolkit's, CMake's or a flag.
#include "build_files/build_files.h"
#include "nvcc/flag_table.h"

#define TOOLKIT_VARIABLES "CUDA CUDA_HOME CUDA_PATH CUDA_ROOT CUDA_SEPARABLE_COMPILATION"
#define TOOLKIT_NAMES                                                                              \
  "^(?:CUDAToolkit|cuport_|CUPORT_|CUDA_(?:VERSION|FOUND|NVCC_|INCLUDE_DIRS|TOOLKIT_|\\w*LIBRAR)|" \
  "(?i:(?:find_)?cuda_(?:add_|compile|wrap_srcs|include_directories|select_|find_library|helper_)" \
  "))|"                                                                                            \
  "(?:^|/)cuport/|CUDAExtension$|^extra_cuda_cflags$|^torch\\."

static bool is_name_byte(char c) { return g_ascii_isalnum(c) || (c && strchr("_./+-%*", c)); }

static bool is_others(const char *word) {
  return g_str_has_prefix(word, "/usr/") || g_str_has_prefix(word, "/opt/") ||
         g_str_has_prefix(word, "CMAKE_") || in_list(word, TOOLKIT_VARIABLES) || cmake_row(word) ||
         text_matches(word, TOOLKIT_NAMES) || (*word == '-' && !strchr("DUIL", word[1]));
}

static char *renamed(const Renames *renames, const char *word) {
  if (is_others(word))
    return g_strdup(word);
  int flag = *word == '-' && word[1] ? 2 : 0;
  if (is_others(word + flag))
    return g_strdup(word);
  // A bare suffix, as in $(sources:.cu=.o), needs a stem to be one.
  g_autofree char *path = g_strconcat("%", word + flag, NULL);
  g_autofree char *changed = rename_path(renames, path, false);
  return g_strdup_printf("%.*s%s", flag, word, changed + 1);
}

typedef void (*Visit)(Range range, const char *text, void *context);

static void each_renamed(const Renames *renames, const char *text, Range range, Visit visit,
                         void *context) {
  for (guint at = range.begin; at < range.end; at++) {
    Range name = {at, at};
    while (name.end < range.end && is_name_byte(text[name.end]))
      name.end++;
    g_autofree char *word = g_strndup(text + at, name.end - at);
    g_autofree char *changed = *word ? renamed(renames, word) : NULL;
    if (changed && !g_str_equal(word, changed))
      visit(name, changed, context);
    at = name.end;
  }
}

static void add_edit(Range range, const char *text, void *changes) {
  edit(changes, range, EDIT_MECHANICAL, "%s", text);
}

static void rename_in_edit(const Renames *renames, Changes *changes, Edit *made) {
  g_autoptr(GBytes) bytes = g_bytes_new(made->text, strlen(made->text));
  g_autoptr(Source) source = source_new("", bytes);
  g_autoptr(Changes) inner = changes_new(source, "");
  each_renamed(renames, source->text, (Range){0, source->size}, add_edit, inner);
  g_autofree char *text = changes_render(inner, (Range){0, source->size});
  made->text = g_string_chunk_insert(changes->strings, text);
}

void port_renames(Changes *changes, const Renames *renames) {
  const Source *source = changes->source;
  changes_reopen(changes);
  changes->rule = "renames";
  guint done = source->start;
  for (guint i = 0, count = changes->edits->len; i < count; i++) {
    rename_in_edit(renames, changes, &g_array_index(changes->edits, Edit, i));
    Range range = g_array_index(changes->edits, Edit, i).range;
    each_renamed(renames, source->text, (Range){done, range.begin}, add_edit, changes);
    done = range.end;
  }
  each_renamed(renames, source->text, (Range){done, source->size}, add_edit, changes);
}
