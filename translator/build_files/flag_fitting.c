#include "build_files/flag_fitting.h"

#include "build_files/toolkit_names.h"
#include "build_files/variables.h"

static bool is_host_level(Flag flag) {
  return g_str_equal(flag.row->words[0] ? flag.row->words[0] : "", "-O%") && flag.value &&
         strchr("0$", *flag.value);
}

// $(CFLAGS), or the $(flag) of a loop over such a list
static bool may_be_unfit(const Porter *porter, const char *word) {
  guint traits = word_traits(porter, word);
  return traits & HOLDS_UNFIT ||
         (*word == '$' && !(traits & IS_ASSIGNED) && file_find(porter, "-ffast-math|-Ofast").end);
}

const char *fit_to_hip(Porter *porter, Flag flag, GPtrArray *words) {
  const char *reason = NULL;
  for (guint i = 0; i < words->len && !porter->is_shared; i++) {
    g_autofree char *word = g_strdup(words->pdata[i]);
    bool is_computed = flag.row->role == ROLE_STANDARD
                           ? strchr(word, '$') != NULL
                           : flag.row->role == ROLE_HOST && may_be_unfit(porter, word);
    char *fitted = NULL;
    if (text_matches(word, OLD_STANDARD)) {
      fitted = g_strdup_printf("%.*s17", (int)strlen(word) - 2, word);
      reason = "ROCm's libraries need C++17.";
    } else if (flag.row->role == ROLE_HOST && *word == '$' && porter->guards_pairs) {
      fitted = g_strconcat("SHELL:", word, NULL);
      reason = "nvcc would split this value into flags.";
    } else if (is_computed && porter->filter) {
      fitted = g_strconcat(porter->filter, word, porter->close, NULL);
      porter->uses_filter = true;
      reason = FILTER_REASON;
    }
    if (fitted) {
      g_free(words->pdata[i]);
      words->pdata[i] = fitted;
    }
  }
  if (!is_host_level(flag) || porter->is_shared || words->len != 1)
    return reason;
  g_ptr_array_insert(words, 0, g_strdup("-Xarch_host"));
  return "nvcc optimises device code whatever this level is.";
}

const char *add_for_host(Porter *porter, Flag flag, GString *text) {
  if (flag.row->role == ROLE_INCLUDE && porter->host_flags &&
      names_toolkit_include(porter, flag.value)) {
    g_string_append_printf(text, "%s%s", porter->separator, porter->host_flags);
    return "A host compiler cannot tell HIP's platform by itself.";
  }
  if (flag.row->role != ROLE_LIBRARY || !porter->openmp ||
      !in_list(flag.value, "cudart cudart_static gomp"))
    return NULL;
  g_string_prepend(g_string_prepend(text, porter->separator), porter->openmp);
  porter->uses_openmp = true;
  return OPENMP_REASON;
}

bool split_host_list(Porter *porter, Range range, const char *separator) {
  guint first_edit = porter->changes->edits->len;
  // The commas of -Wl,-z and of a function's call stay.
  const char *pattern = "(?:-W[lap],\\S*|\\$\\(\\w+ .*\\))(*SKIP)(*FAIL)|(?<=\\w),(?=-)";
  for (Range comma; (comma = porter_find(porter, range, pattern)).end; range.begin = comma.end)
    adapt(porter, comma, COMMAS_REASON, "%s", separator);
  return porter->changes->edits->len > first_edit;
}
