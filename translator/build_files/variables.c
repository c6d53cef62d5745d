#include "build_files/variables.h"

char *variable_named(const char *word) {
  size_t length = strlen(word);
  if (length < 4 || word[0] != '$' || !strchr("({", word[1]) ||
      strcspn(word + 2, "$(){}: ") != length - 3)
    return NULL;
  return g_strndup(word + 2, length - 3);
}

guint variable_traits(const Porter *porter, const char *name) {
  return name ? GPOINTER_TO_UINT(g_hash_table_lookup(porter->variables, name)) : 0;
}

bool variable_learn(const Porter *porter, const char *name, guint traits) {
  guint known = variable_traits(porter, name);
  if (!name || (known | traits) == known)
    return false;
  g_hash_table_insert(porter->variables, g_strdup(name), GUINT_TO_POINTER(known | traits));
  return true;
}

guint word_traits(const Porter *porter, const char *word) {
  g_autofree char *name = variable_named(word);
  return variable_traits(porter, name);
}

guint text_traits(const Porter *porter, const char *text) {
  guint traits = 0;
  for (const char *at = text; (at = strchr(at, '$')) && at[1]; at++) {
    g_autofree char *name =
        strchr("({", at[1]) ? g_strndup(at + 2, strcspn(at + 2, "$(){}: ")) : NULL;
    traits |= variable_traits(porter, name);
  }
  return traits;
}

bool is_named_for_nvcc(const char *variable) {
  return text_matches(variable, "(?i)^(?:CU|NV)_?(?:CC)?_?FLAGS$|GENCODE|"
                                "(?:NVCC|CUDA(?!_?(?:LD|LINK|CPP))).*(?:FLAG|OPT)");
}
