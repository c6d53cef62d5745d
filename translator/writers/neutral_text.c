#include "writers/neutral_text.h"

#include "base/embedded.h"
#include "rules/spelling.h"
#include "writers/amd_macros.h"

#define DEFINE "#define "
#define END_MARK "// cuport: end"

enum { AMD, NVIDIA, VENDORS };
static const char *const marks[VENDORS] = {"// cuport: AMD", "// cuport: NVIDIA"};

// @NAME@ is the neutral macro with that tail.
static const char skeleton[] =
    "// The one place that picks CUDA or HIP. `cuport port` adds the names that new code needs, "
    "between\n"
    "// the marks, and changes no other line. Define @NONE@ to keep a CPU build from the CUDA "
    "headers.\n"
    "#pragma once\n\n"
    "#if " ON_AMD "\n#define @AMD@ 1\n"
    "#elif defined(__CUDACC__)\n#define @NVIDIA@ 1\n"
    "#elif !defined(@NONE@) && defined(__has_include)\n"
    "#if __has_include(<cuda_runtime.h>)\n#define @NVIDIA@ 1\n#endif\n#endif\n\n"
    "#if defined(__HIP__) || defined(__CUDACC__)\n#define @@ 1\n#endif\n"
    "#if defined(__HIP_DEVICE_COMPILE__) || defined(__CUDA_ARCH__)\n#define @DEVICE_CODE@ "
    "1\n#endif\n\n"
    "#ifdef @AMD@\n#define @IF_AMD@(...) __VA_ARGS__\n#define @UNLESS_AMD@(...)\n"
    "#else\n#define @IF_AMD@(...)\n#define @UNLESS_AMD@(...) __VA_ARGS__\n#endif\n\n"
    "#ifdef __cplusplus\nextern \"C++\" {\n#endif\n\n"
    "#if defined(@AMD@)\n#include <hip/hip_runtime.h>\n// cuport: AMD\n" END_MARK "\n\n"
    "#elif defined(@NVIDIA@)\n#ifndef __CUDACC_RTC__\n#include <cuda_runtime.h>\n#endif\n"
    "#define CUPORT_NVIDIA 1\n#define CUPORT_NEUTRAL 1\n// cuport: NVIDIA\n" END_MARK "\n\n"
    "#else\n"
    "#ifndef __host__\n#define __host__\n#endif\n"
    "#ifndef __device__\n#define __device__\n#endif\n"
    "#ifndef __global__\n#define __global__\n#endif\n"
    "#ifndef __forceinline__\n#define __forceinline__ inline\n#endif\n"
    "#endif\n\n"
    "#ifdef __cplusplus\n}\n#endif\n";

static char *first_line(const Neutral *neutral) {
  return g_strdup_printf(NEUTRAL_LINE " Prefix %s, guard %s.", neutral->prefix, neutral->guard);
}

char *neutral_text_new(const Neutral *neutral) {
  g_autofree char *line = first_line(neutral);
  GString *text = g_string_append_c(g_string_new(line), '\n');
  g_auto(GStrv) pieces = g_strsplit(skeleton, "@", -1);
  for (guint i = 0; pieces[i]; i++)
    g_string_append(text, i % 2 == 0   ? pieces[i]
                          : *pieces[i] ? neutral_macro(neutral, pieces[i])
                                       : neutral_guard(neutral));
  return g_string_free(text, FALSE);
}

static const char *next_line(const char *line) {
  return strchr(line, '\n') ? strchr(line, '\n') + 1 : line + strlen(line);
}

// The start of the first line of the vendor's list.
static const char *list_start(const char *text, int vendor) {
  return next_line(strstr(text, marks[vendor]));
}

bool neutral_text_check(const Neutral *neutral, const char *text, GError **error) {
  g_autofree char *line = first_line(neutral);
  if (!g_str_has_prefix(text, line))
    return fail(error, "was made with another --prefix or --guard; its first line says which");
  for (int vendor = 0; vendor < VENDORS; vendor++)
    if (!(text = strstr(text, marks[vendor])) || !(text = strstr(next_line(text), END_MARK)))
      return fail(error, "has lost the lines '%s' and '" END_MARK "'", marks[vendor]);
  return true;
}

// What tells a line from the others of its list: a macro's name, or all of an include. Includes
// sort first.
static char *key_of(const char *line) {
  if (!g_str_has_prefix(line, DEFINE))
    return g_strndup(line, strcspn(line, "\r\n"));
  line += strlen(DEFINE);
  return g_strndup(line, strcspn(line, " \t(\r\n"));
}

void neutral_text_names(const char *text, GHashTable *names) {
  for (; (text = strstr(text, "\n" DEFINE)); text++)
    g_hash_table_add(names, key_of(text + 1));
}

typedef struct {
  Extension extension;
  GHashTable *lines[VENDORS]; // by key
} Lists;

G_GNUC_PRINTF(3, 4)
static void add_line(const Lists *lists, int vendor, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char *line = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  g_hash_table_insert(lists->lines[vendor], key_of(line), line);
}

// A library's adapters come with the library, so only the files that use it include them.
static void add_name(const Lists *lists, const Row *row) {
  const Extension *to = &lists->extension;
  const char *name = neutral_name(to->settings->neutral, row->cuda, row->library);
  g_autoptr(GHashTable) needs = string_set_new();
  g_autoptr(GPtrArray) lines = amd_macro(to->table, to->settings, row, name, needs);
  add_line(lists, NVIDIA, DEFINE "%s %s", name, row->cuda);
  FOR_EACH_POINTER (const char, line, lines)
    add_line(lists, AMD, "%s", line);
  g_autoptr(GPtrArray) headers = sorted_keys(needs);
  FOR_EACH_POINTER (const char, header, headers)
    if (embedded_runtime_part(header) &&
        (in_list(row->library, "runtime driver") || g_str_equal(header, "cuport/forms.h")))
      add_line(lists, AMD, "#include \"%s%s\"", to->to_runtime, header);
}

// In quotes, since a macro of the project's would be expanded between angle brackets.
static void add_row(const Lists *lists, const Row *row) {
  const Settings *settings = lists->extension.settings;
  if (!needs_neutral_macro(settings, row) || ROW_GET(row, COMPILER))
    return;
  if (row->kind != KIND_HEADER) {
    add_name(lists, row_carrier(lists->extension.table, settings, row));
    return;
  }
  const char *name = neutral_include(settings->neutral, row->cuda, row->library);
  add_line(lists, AMD, DEFINE "%s \"%s\"", name, row->hip);
  add_line(lists, NVIDIA, DEFINE "%s \"%s\"", name, row->cuda);
}

static void add_launch(const Lists *lists, const Neutral *neutral, int vendor) {
  add_line(lists, vendor, DEFINE "%s(...) __VA_ARGS__", neutral_macro(neutral, "KERNEL_NAME"));
  add_line(lists, vendor,
           DEFINE "%s(kernel, grid, block, shared, stream, ...) "
                  "kernel<<<grid, block, shared, stream>>>(__VA_ARGS__)",
           neutral_macro(neutral, "LAUNCH"));
}

// NOLINTBEGIN(bugprone-macro-parentheses): the first argument is a name
#define FOR_EACH_LINE(line, text, vendor)                                                          \
  for (const char *line = list_start(text, vendor), *list_end = strstr(line, END_MARK);            \
       (line) < list_end; (line) = next_line(line))
// NOLINTEND(bugprone-macro-parentheses)

static bool is_listed(const char *line) {
  return g_str_has_prefix(line, DEFINE) || g_str_has_prefix(line, "#include ");
}

static void add_listed(const Lists *lists, const char *text, int vendor) {
  FOR_EACH_LINE(line, text, vendor) {
    if (is_listed(line))
      add_line(lists, vendor, "%.*s", (int)strcspn(line, "\r\n"), line);
  }
}

// Each new line goes before the first that sorts after it, unless that is inside an edit's #if.
static const char *merge(GString *result, const char *done, int vendor, GHashTable *lines) {
  const char *newline = strstr(done, "\r\n") ? "\r\n" : "\n";
  FOR_EACH_LINE(line, done, vendor) {
    g_autofree char *key = key_of(line);
    g_hash_table_remove(lines, key);
  }
  g_autoptr(GPtrArray) keys = sorted_keys(lines);
  const char *at = list_start(done, vendor);
  FOR_EACH_POINTER (const char, key, keys) {
    for (; is_listed(at); at = next_line(at)) {
      g_autofree char *present = key_of(at);
      if (strcmp(present, key) > 0 || memchr(at, '\\', next_line(at) - at))
        break;
    }
    g_string_append_len(result, done, at - done);
    g_string_append_printf(result, "%s%s", (char *)g_hash_table_lookup(lines, key), newline);
    done = at;
  }
  return done;
}

char *neutral_text_extend(const char *text, Extension extension) {
  g_autoptr(GHashTable) amd = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
  g_autoptr(GHashTable) nvidia = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
  Lists lists = {extension, {amd, nvidia}};
  FOR_EACH (const Row, row, table_rows(extension.table))
    if (g_hash_table_contains(extension.rows, row))
      add_row(&lists, row);
  GString *result = g_string_new("");
  for (int vendor = 0; vendor < VENDORS; vendor++) {
    if (extension.settings->launch_macro)
      add_launch(&lists, extension.settings->neutral, vendor);
    if (extension.other)
      add_listed(&lists, extension.other, vendor);
    text = merge(result, text, vendor, lists.lines[vendor]);
  }
  g_string_append(result, text);
  FOR_EACH_LINE(line, result->str, AMD) {
    g_autofree char *key = key_of(line);
    if (g_str_has_prefix(key, "#include \""))
      embedded_add_with_siblings(
          extension.parts,
          embedded_runtime_part(g_strchomp(g_strdelimit(key + strlen("#include \""), "\"", ' '))));
  }
  return g_string_free(result, FALSE);
}
