#include "mend/defaults.h"

#include "build_files/porter.h"

// Unlike any value that a build file gives, so that it can equal 1, ON and yes alike.
#define SWITCHED_ON "+1"
#define GPU_SWITCH                                                                                 \
  "(?i)^(?:\\w*(?:USE|WITH|HAVE|HAS|ENABLE|BUILD)_?)?(?:CUDA|GPU)(?:_ENABLED?|_SUPPORT)?$"         \
  "|^CUDA(?:Toolkit)?_FOUND$|^CMAKE_CUDA_COMPILER$"
// `ifeq ($(BACKEND),cuda)` and `if(BACKEND STREQUAL "CUDA")`
#define BACK_END_TEST                                                                              \
  "(?i)\\b(\\w+)(?:[)}]\"?\\s*,|\\}?\"?\\s+STREQUAL\\s)\\s*\"?(cuda|gpu|nvidia|nvcc)[\")\\s]"

enum { LONGEST_VALUE = 1 << 16 }; // since each line of a file may double one

typedef struct {
  Truth applies;     // the branch that is being read, with those around it
  Truth around;      // those alone
  Truth has_applied; // one of its branches so far
} Conditional;

static GHashTable *values_new(void) {
  return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

Defaults defaults_new(bool leaves_conditionals) {
  return (Defaults){values_new(),        values_new(),     NEW_ARRAY(Conditional),
                    leaves_conditionals, g_string_new(""), g_string_new("")};
}

void defaults_clear(Defaults *defaults) {
  g_hash_table_unref(defaults->values);
  g_hash_table_unref(defaults->chosen);
  g_array_unref(defaults->conditionals);
  g_string_free(defaults->always, TRUE);
  g_string_free(defaults->by_default, TRUE);
}

void defaults_choose_back_end(Defaults *defaults, const Source *file) {
  const GRegex *test = pattern_compiled(BACK_END_TEST);
  g_autoptr(GMatchInfo) match = NULL;
  for (g_regex_match_full(test, file->text, file->size, 0, 0, &match, NULL);
       g_match_info_matches(match); g_match_info_next(match, NULL))
    g_hash_table_insert(defaults->chosen, g_match_info_fetch(match, 1),
                        g_match_info_fetch(match, 2));
}

bool names_processor(const char *name) {
  return strcasestr(name, "cuda") || strcasestr(name, "gpu") || strcasestr(name, "nvidia") ||
         strcasestr(name, "nvcc") || strcasestr(name, "cpu");
}

// `CUDA = /usr/local/cuda` and `GPU = sm_70` are no switches. One such as CPU_ONLY or APP_CUDA may
// have to change for a GPU's build, and nothing tells whether.
const char *defaults_get(const Defaults *defaults, const char *name) {
  if (g_hash_table_contains(defaults->chosen, name))
    return g_hash_table_lookup(defaults->chosen, name);
  const char *value = g_hash_table_lookup(defaults->values, name);
  bool may_be_switch = !value || g_str_equal(value, UNKNOWN_VALUE) || value_is_on(value) != MAYBE;
  if (!may_be_switch || !names_processor(name))
    return value;
  return text_matches(name, GPU_SWITCH) ? SWITCHED_ON : UNKNOWN_VALUE;
}

void defaults_set(Defaults *defaults, const char *name, const char *value) {
  Truth applies = defaults_apply(defaults);
  if (applies != NO)
    g_hash_table_insert(defaults->values, g_strdup(name),
                        g_strdup(applies == YES ? value : UNKNOWN_VALUE));
}

char *defaults_expand(const Defaults *defaults, const char *text, const char *unset) {
  GString *expanded = g_string_new("");
  while (*text) {
    size_t length = 0;
    if (text[0] == '$' && (text[1] == '(' || text[1] == '{'))
      length = strspn(text + 2, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_");
    g_autofree char *name = length && text[2 + length] == (text[1] == '(' ? ')' : '}')
                                ? g_strndup(text + 2, length)
                                : NULL;
    const char *value = name ? defaults_get(defaults, name) : NULL;
    value = name && !value ? unset : value;
    if (value && !g_str_equal(value, UNKNOWN_VALUE) &&
        expanded->len + strlen(value) < LONGEST_VALUE) {
      g_string_append(expanded, value);
      text += length + 3;
    } else {
      g_string_append_c(expanded, *text++);
    }
  }
  return g_string_free(expanded, FALSE);
}

Truth value_is_on(const char *value) {
  g_autofree char *word = g_ascii_strdown(value, -1);
  if (in_list(word, "1 on yes y true " SWITCHED_ON))
    return YES;
  return !*word || in_list(word, "0 off no n false") ? NO : MAYBE;
}

Truth values_are_equal(const char *a, const char *b) {
  if (g_str_equal(a, SWITCHED_ON))
    return value_is_on(b);
  if (g_str_equal(b, SWITCHED_ON))
    return value_is_on(a);
  return strchr(a, '$') || strchr(b, '$') ? MAYBE : g_str_equal(a, b) ? YES : NO;
}

static Conditional *innermost(const Defaults *defaults) {
  guint count = defaults->conditionals->len;
  return count ? &g_array_index(defaults->conditionals, Conditional, count - 1) : NULL;
}

void defaults_open(Defaults *defaults) {
  Conditional conditional = {.around = defaults_apply(defaults)};
  g_array_append_val(defaults->conditionals, conditional);
}

void defaults_branch(Defaults *defaults, Truth test) {
  Conditional *open = innermost(defaults);
  if (!open)
    return;
  test = defaults->leaves_conditionals ? MAYBE : test;
  Truth is_reached = truth_not(open->has_applied);
  open->applies = MIN(open->around, MIN(is_reached, test));
  open->has_applied = MAX(open->has_applied, test);
}

void defaults_close(Defaults *defaults) {
  if (innermost(defaults))
    g_array_set_size(defaults->conditionals, defaults->conditionals->len - 1);
}

Truth defaults_apply(const Defaults *defaults) {
  const Conditional *open = innermost(defaults);
  return open ? open->applies : YES;
}

void defaults_keep(Defaults *defaults, const char *statement) {
  if (defaults_apply(defaults) == YES)
    g_string_append_printf(innermost(defaults) ? defaults->by_default : defaults->always, "%s\n",
                           statement);
}
