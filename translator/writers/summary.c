#include "writers/summary.h"

enum { MOST_SWITCHES = 4 };

void append_count(GString *text, long count, const char *noun) {
  g_string_append_printf(text, "%ld %s%s", count, noun, count == 1 ? "" : "s");
}

bool finding_was_told(const Finding *finding) {
  static GHashTable *told;
  if (!finding->once)
    return false;
  if (!told)
    told = string_set_new();
  return !g_hash_table_add(told, g_strjoin(" ", finding->rule, finding->message, NULL));
}

static guint errors_under(GHashTable *switches, const char *name) {
  return GPOINTER_TO_UINT(g_hash_table_lookup(switches, name));
}

void switches_count(GHashTable *switches, const Finding *finding) {
  const char *name = finding->condition;
  if (finding->severity == SEVERITY_ERROR && name && *name)
    g_hash_table_insert(switches, g_strdup(name),
                        GUINT_TO_POINTER(errors_under(switches, name) + 1));
}

static int compare_switches(const void *a, const void *b, void *switches) {
  guint left = errors_under(switches, *(char *const *)a);
  guint right = errors_under(switches, *(char *const *)b);
  return (left < right) - (left > right);
}

static void append_switches(GString *text, long errors, GHashTable *switches) {
  g_autoptr(GPtrArray) names = sorted_keys(switches);
  g_ptr_array_sort_with_data(names, compare_switches, switches);
  for (guint i = 0; i < MIN(names->len, MOST_SWITCHES); i++) {
    guint count = errors_under(switches, names->pdata[i]);
    if (count == errors)
      g_string_append(text, count == 1 ? ", under `" : ", all under `");
    else
      g_string_append_printf(text, ", %u under `", count);
    append_printable(text, names->pdata[i]);
    g_string_append_c(text, '`');
  }
  if (names->len > MOST_SWITCHES)
    g_string_append(text, ", and more under other switches");
}

void append_findings(GString *text, long errors, long warnings, GHashTable *switches) {
  bool has_switches = switches && g_hash_table_size(switches) > 0;
  append_count(text, errors, "error");
  if (has_switches)
    append_switches(text, errors, switches);
  append_count(g_string_append(text, has_switches ? "; " : ", "), warnings, "warning");
}

char *own_port_notice(const char *name) {
  return g_strdup_printf("this tree has a HIP port of its own, which `%s` turns on; only the CUDA "
                         "that it does not cover is ported and reported",
                         name);
}

void append_shell_word(GString *text, const char *word) {
  bool is_plain = *word && !word[strspn(word, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-+=,./:@")];
  g_autofree char *quoted = is_plain ? g_strdup(word) : g_shell_quote(word);
  append_printable(g_string_append_c(text, ' '), quoted);
}

// How many words from this one on are a dropped option and its value.
static int dropped_words(const char *word, const char *dropped) {
  if (g_str_has_prefix(word, "-j") || (g_str_has_prefix(word, "-o") && in_list("output", dropped)))
    return word[2] ? 1 : 2;
  if (!g_str_has_prefix(word, "--"))
    return 0;
  g_autofree char *name = g_strndup(word + 2, strcspn(word + 2, "="));
  if (!g_str_equal(name, "jobs") && !in_list(name, dropped))
    return 0;
  return strchr(word, '=') ? 1 : 2;
}

char *command_with_mend(char *const *arguments, const char *dropped) {
  GString *text = g_string_new("");
  g_string_printf(text, "cuport %s --mend", *arguments++);
  bool options_ended = false;
  for (int skipped = 0; *arguments; arguments++) {
    options_ended |= g_str_equal(*arguments, "--");
    if (!skipped && !options_ended)
      skipped = dropped_words(*arguments, dropped);
    if (skipped)
      skipped--;
    else
      append_shell_word(text, *arguments);
  }
  return g_string_free(text, FALSE);
}
