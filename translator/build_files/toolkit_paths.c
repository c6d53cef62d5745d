// Turns paths into the CUDA toolkit into paths into ROCm.
#include "build_files/statement.h"

// The usual places of the toolkit, and the variables by which an environment names it.
#define TOOLKIT_PATH                                                                               \
  "(?:/usr/local|/opt)/cuda(?:-[0-9.]+|-\\$[({]\\w+[)}])?(?![\\w.-])|"                             \
  "\\$(?:ENV)?[({](CUDA_(?:HOME|PATH|ROOT|INSTALL_PATH|TOOLKIT_ROOT_DIR))[)}]"
#define BELOW_TOOLKIT "(?:/+targets/[\\w-]+)?(/+lib(?:64)?(?:/stubs)?\\b|/+include\\b)?"

static gboolean replace_toolkit(const GMatchInfo *match, GString *text, void *context) {
  Porter *porter = context;
  g_autofree char *whole = g_match_info_fetch(match, 0), *variable = g_match_info_fetch(match, 1);
  g_autofree char *below = g_match_info_fetch(match, 2);
  if (variable && porter->own_paths && g_hash_table_contains(porter->own_paths, variable)) {
    g_string_append(text, whole);
    return FALSE;
  }
  g_string_append_printf(text, "%sROCM_PATH%s", porter->open, porter->close);
  porter->uses_rocm = true;
  if (below && *below)
    g_string_append(text, strstr(below, "lib") ? "/lib" : "/include");
  return FALSE;
}

char *port_paths(Porter *porter, const char *word) {
  static GRegex *toolkit;
  if (!strstr(word, "cuda") && !strstr(word, "CUDA_"))
    return g_strdup(word);
  if (!toolkit)
    toolkit = g_regex_new("(?:" TOOLKIT_PATH ")" BELOW_TOOLKIT, G_REGEX_RAW, 0, NULL);
  return g_regex_replace_eval(toolkit, word, -1, 0, 0, replace_toolkit, porter, NULL);
}
