#include "base/words.h"

void words_add(GPtrArray *words, ...) {
  va_list more;
  va_start(more, words);
  for (const char *word; (word = va_arg(more, const char *));)
    g_ptr_array_add(words, g_strdup(word));
  va_end(more);
}

void words_extend(GPtrArray *words, const GPtrArray *more) {
  FOR_EACH_POINTER (const char, word, more)
    words_add(words, word, NULL);
}

bool words_hold(const GPtrArray *words, const char *word) {
  return g_ptr_array_find_with_equal_func((GPtrArray *)words, word, g_str_equal, NULL);
}

GStrv words_to_strv(const GPtrArray *words) {
  char **list = g_new0(char *, words->len + 1);
  for (guint i = 0; i < words->len; i++)
    list[i] = g_strdup(words->pdata[i]);
  return list;
}

void words_add_list(GPtrArray *words, char *const *list) {
  for (; list && *list; list++)
    words_add(words, *list, NULL);
}

bool words_add_variable(GPtrArray *words, const char *variable, GError **error) {
  const char *text = g_getenv(variable);
  g_auto(GStrv) split = NULL;
  if (!text || !text[strspn(text, " \t\n")])
    return true;
  if (!g_shell_parse_argv(text, NULL, &split, error))
    return g_prefix_error(error, "$%s: ", variable), false;
  words_add_list(words, split);
  return true;
}
