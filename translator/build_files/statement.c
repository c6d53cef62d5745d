#include "build_files/statement.h"

#include "base/words.h"

#define COMPUTED_ADVICE                                                                            \
  "Write the HIP flag for each value that it can have; 'cuport cc --dryrun' shows them."

char *porter_text(const Porter *porter, Range range) {
  return g_strndup(porter->changes->source->text + range.begin, range.end - range.begin);
}

bool is_nvcc(const char *word) {
  g_autofree char *bare = g_strstrip(g_strdelimit(g_strdup(word), "\"'", ' '));
  return g_str_equal(bare, "nvcc") || g_str_has_suffix(bare, "/nvcc");
}

char *variable_named(const char *word) {
  size_t length = strlen(word);
  if (length < 4 || word[0] != '$' || !strchr("({", word[1]) ||
      strcspn(word + 2, "$(){}: ") != length - 3)
    return NULL;
  return g_strndup(word + 2, length - 3);
}

static GStrv texts_of(const Porter *porter, const GArray *words) {
  char **texts = g_new0(char *, words->len + 1);
  for (guint i = 0; i < words->len; i++)
    texts[i] = porter_text(porter, g_array_index(words, Range, i));
  return texts;
}

bool words_show_nvcc(const Porter *porter, const GArray *words) {
  g_auto(GStrv) texts = texts_of(porter, words);
  for (char **text = texts; *text; text++) {
    Flag flag = flag_read(text);
    if (flag.row && (flag.row->telltale || (flag.row->role == ROLE_GPU && flag.value &&
                                            g_str_has_prefix(flag.value, "sm_"))))
      return true;
  }
  return false;
}

// A word that goes takes the blanks before it along, unless it is the first on its line. An escaped
// blank is the previous word's.
static void replace(Porter *porter, Range range, const char *text) {
  const char *source = porter->changes->source->text;
  g_autofree char *old = porter_text(porter, range);
  guint blank = range.begin;
  while (!*text && blank > 0 && strchr(" \t", source[blank - 1]) &&
         !(blank > 1 && source[blank - 2] == '\\'))
    blank--;
  if (blank > 0 && source[blank - 1] != '\n')
    range.begin = blank;
  if (!g_str_equal(old, text))
    edit(porter->changes, range, EDIT_MECHANICAL, "%s", text);
}

static void port_gpu_flag(Porter *porter, Flag flag, Range range, bool *has_gpus) {
  g_autofree char *variable = variable_named(flag.value);
  if (variable && porter->gpu_holders && g_hash_table_contains(porter->gpu_holders, variable)) {
    edit(porter->changes, range, EDIT_MECHANICAL, "--offload-arch=%s", flag.value);
    return;
  }
  replace(porter, range, *has_gpus ? "" : porter->gpu_flag);
  *has_gpus = porter->uses_gpus = true;
}

static bool stays_as_written(Flag flag, char *const *values) {
  const BuildRow *row = flag.row;
  if (!row->words[0] || row->words[flag.value && row->words[1] ? 2 : 1] || (values[0] && values[1]))
    return false;
  g_autofree char *spelling = g_strndup(row->words[0], strcspn(row->words[0], "%"));
  return !row->only && g_str_equal(spelling, row->spelling);
}

static void warn_if_computed(Porter *porter, Flag flag, Range range) {
  const BuildRow *first = flag_row(flag.row->spelling, NULL);
  if (flag.value && strchr(flag.value, '$') && first->only && flag.row->role == ROLE_MAP &&
      !flag.row->note)
    report(porter->changes, range, SEVERITY_WARNING, "build-flag", COMPUTED_ADVICE,
           "the value of %s is computed, and the flag is left out", flag.row->spelling);
}

// A host compiler's flags become everyone's, which matters for those that change arithmetic.
static void warn_if_shared(Porter *porter, Flag flag, Range range) {
  const Source *source = porter->changes->source;
  if (flag.row->role == ROLE_HOST && flag.value && strchr(flag.value, '$') &&
      (g_strstr_len(source->text, source->size, "-ffast-math") ||
       g_strstr_len(source->text, source->size, "-Ofast")))
    report(porter->changes, range, SEVERITY_WARNING, "build-flag",
           "If they hold -ffast-math or -Ofast, put -Xarch_host before it.",
           "these computed host flags now reach device code too");
}

static bool is_quoted_deeply(Flag flag) {
  g_auto(GStrv) values = flag_written_values(flag);
  g_autofree char *joined = g_strjoinv(" ", values);
  int quotes = 0;
  for (const char *at = joined; *at; at++)
    quotes += *at == '"' || *at == '\'';
  return quotes % 2 || strstr(joined, "\\\\");
}

static char *join_flags(const Porter *porter, char *const *words) {
  GString *text = g_string_new("");
  for (; *words; words++) {
    g_string_append(text, text->len ? porter->separator : "");
    if (porter->guards_pairs && g_str_has_prefix(*words, "-X") && words[1])
      g_string_append_printf(text, "SHELL:%s\\ ", *words++);
    g_string_append(text, *words);
  }
  return g_string_free(text, FALSE);
}

static void translate(Porter *porter, Flag flag, Range range) {
  g_auto(GStrv) values = flag.value ? flag_written_values(flag) : g_new0(char *, 1);
  g_autoptr(GPtrArray) words = words_new();
  const BuildRow *lacking = flag.value ? NULL : flag_translate(flag.row, NULL, words);
  for (char **value = values; *value && !lacking; value++)
    lacking = flag_translate(flag.row, *value, words);
  if (lacking) {
    report(porter->changes, range, SEVERITY_ERROR, "build-library", lacking->note,
           "the library %s has no twin in ROCm", flag.value);
    return;
  }
  g_auto(GStrv) list = words_to_strv(words);
  porter->relocatable |= g_strv_contains((const char *const *)list, "-fgpu-rdc");
  bool keeps = stays_as_written(flag, values) &&
               !(flag.row->role == ROLE_LIBRARY && library_row(flag.value));
  g_autofree char *joined = keeps ? porter_text(porter, range) : join_flags(porter, list);
  g_autofree char *text = port_paths(porter, joined);
  // A host compiler cannot tell HIP's platform by itself.
  bool finds_hip = flag.row->role == ROLE_INCLUDE && g_str_has_suffix(text, "/include") &&
                   !g_str_equal(text, joined);
  g_autofree char *all =
      g_strconcat(text, finds_hip ? porter->separator : NULL, "-D__HIP_PLATFORM_AMD__", NULL);
  replace(porter, range, all);
}

static void port_flag(Porter *porter, Flag flag, Range range) {
  const BuildRow *row = flag.row;
  if (row->note && row->role != ROLE_MAP && row->role != ROLE_MODULE) {
    report(porter->changes, range, SEVERITY_ERROR, "build-flag", row->note,
           "the HIP compiler has nothing like %s", row->spelling);
    return;
  }
  if (row->note)
    report(porter->changes, range, SEVERITY_WARNING, "build-flag", row->note, "%s %s",
           row->spelling, *row->words ? "differs in HIP" : "is left out");
  if (row->role == ROLE_HOST && is_quoted_deeply(flag)) {
    report(porter->changes, range, SEVERITY_ERROR, "build-flag",
           "Give the flags to the HIP compiler directly.",
           "the quoting of %s cannot be followed, and it is left as it is", row->spelling);
    return;
  }
  warn_if_computed(porter, flag, range);
  warn_if_shared(porter, flag, range);
  translate(porter, flag, range);
}

static void port_other_word(Porter *porter, const char *word, Range range, bool for_nvcc) {
  g_autofree char *text = port_paths(porter, word);
  replace(porter, range, text);
  g_autofree char *spelling = g_strndup(word, strcspn(word, "="));
  if (for_nvcc && strchr(word, '$') && flag_row(spelling, NULL))
    report(porter->changes, range, SEVERITY_ERROR, "build-flag", COMPUTED_ADVICE,
           "the value of %s is computed, and the flag is left as it is", spelling);
  // What begins otherwise is likely the host compiler's, in a branch for that.
  else if (for_nvcc && (g_str_has_prefix(word, "--") || g_str_has_prefix(word, "-X")))
    report(porter->changes, range, SEVERITY_WARNING, "build-flag",
           "Check that the HIP compiler takes it.", "%s is no flag of nvcc's, and is left as it is",
           word);
}

// -l and -I are also flags of ls, grep and xargs.
static bool is_any_compilers(Flag flag) {
  bool may_be_folder = flag.count == 2 && g_str_equal(flag.value, "cuda");
  return flag.value && !may_be_folder &&
         (flag.row->role == ROLE_LIBRARY || flag.row->role == ROLE_INCLUDE);
}

void port_words(Porter *porter, const GArray *words, bool for_nvcc) {
  g_auto(GStrv) texts = texts_of(porter, words);
  bool has_gpus = false;
  for (guint i = 0, count; i < words->len; i += count) {
    Flag flag =
        flag_read((char *[]){texts[i], texts[i + 1] && *texts[i + 1] ? texts[i + 1] : NULL, NULL});
    bool counts = flag.row && (for_nvcc || is_any_compilers(flag));
    count = counts ? flag.count : 1;
    Range range = {g_array_index(words, Range, i).begin,
                   g_array_index(words, Range, i + count - 1).end};
    if (!counts)
      port_other_word(porter, texts[i], range, for_nvcc);
    else if (flag.row->takes_value && !flag.value && flag.row->role != ROLE_OUTPUT)
      report(porter->changes, range, SEVERITY_ERROR, "build-flag",
             "Put the flag and its value side by side, and port again.",
             "%s gets its value elsewhere, and is left as it is", texts[i]);
    else if (flag.row->role == ROLE_GPU)
      port_gpu_flag(porter, flag, range, &has_gpus);
    else if (flag.value || !flag.row->takes_value)
      port_flag(porter, flag, range);
  }
}

static bool is_edited(const Changes *changes, Range range) {
  FOR_EACH (const Edit, each, changes->edits)
    if (each->range.begin < range.end && each->range.end > range.begin)
      return true;
  return false;
}

void put_under_switch(Porter *porter, Range range, guint first_edit, const char *const lines[3]) {
  Changes *changes = porter->changes;
  if (changes->edits->len == first_edit)
    return;
  const char *newline = changes->source->newline;
  const char *ending = changes->source->text[range.end - 1] == '\n' ? "" : newline;
  g_autofree char *ported = changes_render(changes, range);
  g_array_set_size(changes->edits, first_edit);
  if (is_edited(changes, range)) {
    report(changes, range, SEVERITY_ERROR, "build-flag",
           "Give each command a line of its own, and port again.",
           "a second command on this line is left as it is");
    return;
  }
  // One edit, so that the next statement's copy takes in nothing of this one.
  g_autofree char *original = porter_text(porter, range);
  edit(changes, range, EDIT_ADAPTED, "%s%s%s%s%s%s%s%s%s%s", lines[0], newline, ported, ending,
       lines[1], newline, original, ending, lines[2], newline);
}

char *default_gpus(const Settings *settings, const char *separator) {
  char **chosen = settings->architectures;
  return chosen && *chosen ? g_strjoinv(separator, chosen) : g_strdup(DEFAULT_GPU);
}
