#include "build_files/toolkit_names.h"

#include "build_files/variables.h"
#include "nvcc/flag_table.h"

#define VERSION "(?:[-/](?:[0-9][0-9.]*|\\$[({]\\w*VER\\w*[)}]))?"
#define PATH_START "(?:(?<=-[IL])|(?<=-isystem)|(?<![\\w)}.@/*%]))"
// Its usual places, and any folder of that name with the toolkit's layout.
#define TOOLKIT_FOLDER                                                                             \
  PATH_START "(?:/(?:usr/local|usr/lib|opt)/cuda" VERSION "(?![\\w.-])|"                           \
             "/(?:[\\w.+-]+/)*cuda" VERSION "(?=/+(?:include|lib64|lib|bin)\\b))"
#define TOOLKIT_VARIABLE "\\$(?:ENV)?[({](\\w+)[)}]"
#define BELOW_TOOLKIT "(?:/+targets/[\\w-]+)?(/+lib(?:64)?(?:/stubs)?\\b|/+include\\b|/+bin\\b)?"
#define SEARCH "(?:which|command -v|type -p) +"
#define TOOLKIT_PATH "(?:" TOOLKIT_FOLDER "|" TOOLKIT_VARIABLE ")" BELOW_TOOLKIT

bool is_toolkit_variable(const Porter *porter, const char *name) {
  return !(variable_traits(porter, name) & IS_OWN_FOLDER) &&
         text_matches(name, "^CUDA_(?:HOME|PATH|ROOT|INSTALL_PATH|TOOLKIT_ROOT_DIR)$");
}

// CUDA_DIR and its kin are also names of projects' own folders, so they need more evidence.
static bool is_toolkit(const Porter *porter, const GMatchInfo *match) {
  g_autofree char *name = g_match_info_fetch(match, 1), *below = g_match_info_fetch(match, 2);
  if (!name || !*name || is_toolkit_variable(porter, name))
    return true;
  guint traits = variable_traits(porter, name);
  if (!below || !*below || traits & IS_OWN_FOLDER)
    return false;
  return traits & IS_TOOLKIT ||
         text_matches(name, "(?i)^CUDA_?(?:(?:INSTALL|TOOLKIT|ROOT|BASE|HOME|PREFIX)_?)*"
                            "(?:PATH|DIR)?$");
}

static gboolean replace_toolkit(const GMatchInfo *match, GString *text, void *context) {
  Porter *porter = context;
  g_autofree char *whole = g_match_info_fetch(match, 0), *below = g_match_info_fetch(match, 2);
  g_autofree char *name = g_match_info_fetch(match, 1);
  const BuildRow *row = name && g_str_has_prefix(name, "CUDAToolkit_") ? cmake_row(name) : NULL;
  if (row && row->words[0]) {
    g_string_append_printf(text, "${%s}%s", row->words[0],
                           strchr(whole, '}') ? strchr(whole, '}') + 1 : "");
    return FALSE;
  }
  if (!is_toolkit(porter, match)) {
    g_string_append(text, whole);
    return FALSE;
  }
  g_string_append_printf(text, "%sROCM_PATH%s", porter->open, porter->close);
  porter->uses_rocm = true;
  if (below && *below)
    g_string_append(text, strstr(below, "lib")   ? "/lib"
                          : strstr(below, "bin") ? "/bin"
                                                 : "/include");
  return FALSE;
}

// .../libcudart_static.a, or .../nvcc
static gboolean replace_file(const GMatchInfo *match, GString *text, void *context) {
  (void)context;
  g_autofree char *whole = g_match_info_fetch(match, 0), *name = g_match_info_fetch(match, 1);
  const BuildRow *row = name && *name ? library_row(name) : NULL;
  if (row && row->role == ROLE_LIBRARY)
    g_string_append_printf(text, "/lib%s.so", row->words[0] ? row->words[0] : "amdhip64");
  else
    g_string_append(text, name && *name ? whole : "/hipcc");
  return FALSE;
}

static gboolean replace_header(const GMatchInfo *match, GString *text, void *context) {
  g_autofree char *name = g_match_info_fetch(match, 0);
  const char *twin = hip_header_of(context, name);
  g_string_append(text, twin ? twin : name);
  return FALSE;
}

// hipcc lies in bin/ as nvcc does, but beside lib/.
static char *port_search(const char *text) {
  g_autofree char *with_lib = g_regex_replace(
      pattern_compiled(SEARCH "nvcc[`)]*/*(?:\\.\\./)?lib\\K64\\b"), text, -1, 0, "", 0, NULL);
  return g_regex_replace(pattern_compiled(SEARCH "\\Knvcc\\b"), with_lib, -1, 0, "hipcc", 0, NULL);
}

char *port_paths(Porter *porter, const char *text) {
  if (!porter->open || !strpbrk(text, "/$"))
    return g_strdup(text);
  g_autofree char *found = port_search(text);
  g_autofree char *folders = g_regex_replace_eval(pattern_compiled(TOOLKIT_PATH), found, -1, 0, 0,
                                                  replace_toolkit, porter, NULL);
  if (!folders)
    return g_strdup(text);
  // The project may have a libcuda.a of its own.
  if (!strstr(folders, "ROCM_PATH") && !strstr(text, "CUDA") && !strstr(folders, "/bin/"))
    return g_steal_pointer(&folders);
  const GRegex *file = pattern_compiled("/lib((?:cu|nv|nccl)\\w*)\\.(?:a|so[0-9.]*)(?!\\w)|"
                                        "(?<=/bin)/nvcc(?![\\w./-])");
  g_autofree char *files = g_regex_replace_eval(file, folders, -1, 0, 0, replace_file, NULL, NULL);
  return g_regex_replace_eval(pattern_compiled("ROCM_PATH[)}]/include/\\K[\\w/]+\\.h\\b"), files,
                              -1, 0, 0, replace_header, porter, NULL);
}

static bool is_toolkit_with(const Porter *porter, const char *text, const char *ending) {
  Porter trial = *porter;
  g_autofree char *bare = g_strstrip(g_strdelimit(g_strdup(text), "\"'", ' '));
  g_autofree char *path = g_strconcat(bare, ending, NULL), *ported = port_paths(&trial, path);
  return text_matches(ported, "^\\$[({]ROCM_PATH[)}]/+include/*$");
}

bool names_toolkit(const Porter *porter, const char *text) {
  return is_toolkit_with(porter, text, "/include");
}

bool names_toolkit_include(const Porter *porter, const char *text) {
  g_autofree char *name = variable_named(text);
  guint traits = variable_traits(porter, name);
  return traits & IS_TOOLKIT_INCLUDE || is_toolkit_with(porter, text, "") ||
         (name && !(traits & IS_OWN_FOLDER) && text_matches(name, "(?i)^CUDA_?INC"));
}

bool is_nvcc(const char *word) {
  return strstr(word, "nvcc") && text_matches(word, "(?:^[\"']*|[/)}])nvcc[\"']*$");
}

const char *hip_name_of(const Porter *porter, const char *name) {
  const Entry *entry = table_entry(porter->table, name);
  for (const Row *row = entry ? entry->name : NULL; row; row = row->next)
    if (!row_is_conditional(row) && row->kind != KIND_MACRO && row_renames(row) &&
        !ROW_GET(row, COMMON) && g_ascii_strncasecmp(row->hip, "cuport", strlen("cuport")) != 0)
      return row->hip;
  return NULL;
}

const char *hip_header_of(const Porter *porter, const char *header) {
  const Row *row = table_row(porter->table, header, KIND_HEADER);
  if (!row || !row_renames(row))
    return NULL;
  return g_str_has_prefix(row->hip, "cuport/") ? "hip/hip_runtime_api.h" : row->hip;
}

bool port_library_name(Porter *porter, Range range) {
  g_autofree char *name = porter_text(porter, range);
  const BuildRow *row = is_identifier(name) ? library_row(name) : NULL;
  const char *twin = row && row->words[0] ? row->words[0] : "amdhip64";
  if (row && row->role == ROLE_LACKING)
    report(porter->changes, range, SEVERITY_ERROR, "build-library", row->note,
           "the library %s has no twin in ROCm", name);
  else if (row && porter->lacks_tracer && g_str_equal(twin, "amdhip64"))
    adapt(porter, range, TRACER_REASON, "%s " TRACER, twin);
  else if (row)
    edit(porter->changes, range, EDIT_MECHANICAL, "%s", twin);
  return row != NULL;
}

bool port_definition(Porter *porter, Range range, const char *flag) {
  g_autofree char *name = porter_text(porter, range);
  char *value = strchr(name, '=');
  if (value)
    *value++ = '\0';
  const Row *row = table_row(porter->table, name, KIND_MACRO);
  const char *new_value = value && !porter->is_neutral ? hip_name_of(porter, value) : NULL;
  if (new_value)
    edit(porter->changes, (Range){range.end - strlen(value), range.end}, EDIT_MECHANICAL, "%s",
         new_value);
  if (!row || !row_renames(row))
    return new_value != NULL;
  Range place = {range.begin, range.begin + strlen(name)};
  if (ROW_GET(row, PRESENTS))
    warn_once(porter, place, "build-flag", "Give the project a macro of its own for this.",
              "ported tests of %s no longer read what the build defines", name);
  else if (!porter->is_neutral)
    edit(porter->changes, place, EDIT_MECHANICAL, "%s", row->hip);
  else
    adapt(porter, range_at(range.end), "HIP's headers test this name where CUDA's test the other.",
          "%s%s%s%s%s", porter->separator, flag, row->hip, value ? "=" : "", value ? value : "");
  return true;
}
