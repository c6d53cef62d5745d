#include "build_files/flag_words.h"

#include "base/words.h"
#include "build_files/toolkit_names.h"
#include "build_files/variables.h"

#define COMPUTED_ADVICE                                                                            \
  "Write the HIP flag for each value that it can have; 'cuport cc --dryrun' shows them."

static GStrv texts_of(const Porter *porter, const GArray *words) {
  char **texts = g_new0(char *, words->len + 1);
  for (guint i = 0; i < words->len; i++)
    texts[i] = porter_text(porter, g_array_index(words, Range, i));
  return texts;
}

// The words without the quotes that change nothing, as in -rdc="true" or "-arch=sm_70".
static GStrv unquoted(char *const *texts) {
  const GRegex *quoted = pattern_compiled("(\\\\?[\"'])([\\w.,=+/:-]+)\\1");
  GStrv plain = g_new0(char *, g_strv_length((char **)texts) + 1);
  for (guint i = 0; texts[i]; i++)
    plain[i] = g_regex_replace(quoted, texts[i], -1, 0, "\\2", 0, NULL);
  return plain;
}

bool words_show_nvcc(const Porter *porter, const GArray *words) {
  g_auto(GStrv) texts = texts_of(porter, words), plain = unquoted(texts);
  for (char **text = plain; *text; text++) {
    Flag flag = flag_read(text);
    if (flag.row && (flag.row->telltale || (flag.row->role == ROLE_GPU && flag.value &&
                                            g_str_has_prefix(flag.value, "sm_"))))
      return true;
  }
  return false;
}

bool is_step(Flag flag) {
  Role role = flag.row ? flag.row->role : ROLE_MAP;
  return role == ROLE_DLINK || role == ROLE_ARCHIVE || role == ROLE_FOLDER;
}

// A word that goes takes the blanks before it along, unless it is the first on its line. An escaped
// blank is the previous word's. `reason` is NULL for a mechanical edit.
static void replace(Porter *porter, Range range, const char *text, const char *reason) {
  const Source *source = porter->changes->source;
  size_t length = strlen(text);
  // An earlier port may have added what follows the flag.
  if (length >= range.end - range.begin && length <= source->size - range.begin &&
      memcmp(source->text + range.begin, text, length) == 0)
    return;
  guint blank = range.begin;
  while (!*text && blank > 0 && strchr(" \t", source->text[blank - 1]) &&
         !(blank > 1 && source->text[blank - 2] == '\\'))
    blank--;
  if (blank > 0 && source->text[blank - 1] != '\n')
    range.begin = blank;
  if (reason)
    adapt(porter, range, reason, "%s", text);
  else
    edit(porter->changes, range, EDIT_MECHANICAL, "%s", text);
}

static void port_gpu_flag(Porter *porter, Flag flag, Range range, bool *has_gpus) {
  if (holds_one_gpu(word_traits(porter, flag.value))) {
    edit(porter->changes, range, EDIT_MECHANICAL, "--offload-arch=%s", flag.value);
    return;
  }
  replace(porter, range, *has_gpus ? "" : porter->gpu_flag, NULL);
  *has_gpus = porter->uses_gpus = true;
}

// Only nvcc takes `-O 2`, and to clang `-o=a.o` names the file "=a.o".
static bool is_nvccs_form(const Porter *porter, Flag flag, Range range) {
  return flag.count == 2
             ? in_list(flag.row->spelling, "-m -O")
             : porter_find(porter, range, "\\G[\\\\\"']*-(?:\\w|isystem|include|M[FT])=").end > 0;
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
      !flag.row->note && (!strstr(first->only, "mpi") || file_find(porter, "(?i)\\bmpi").end))
    report(porter->changes, range, SEVERITY_WARNING, "build-flag", COMPUTED_ADVICE,
           "the value of %s is computed, and the flag is left out", flag.row->spelling);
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
  const char *reason = fit_to_hip(porter, flag, words);
  if (porter->lacks_tracer && words_hold(words, "-lamdhip64")) {
    words_add(words, "-l" TRACER, NULL);
    reason = TRACER_REASON;
  }
  if (words->len && flag.row->role == ROLE_LIBRARY && library_row(flag.value) &&
      file_mentions(porter, "-Bstatic")) {
    g_ptr_array_insert(words, 0, g_strdup("-Wl,--push-state,-Bdynamic"));
    words_add(words, "-Wl,--pop-state", NULL);
    reason = "ROCm's libraries are shared ones, which -Bstatic would pass over.";
  }
  g_auto(GStrv) list = words_to_strv(words);
  porter->relocatable |= g_strv_contains((const char *const *)list, "-fgpu-rdc");
  bool keeps = !reason && stays_as_written(flag, values) && !is_nvccs_form(porter, flag, range) &&
               !(flag.row->role == ROLE_LIBRARY && library_row(flag.value));
  g_autofree char *joined = keeps ? porter_text(porter, range) : join_flags(porter, list);
  g_autofree char *ported = port_paths(porter, joined);
  g_autoptr(GString) text = g_string_new(ported);
  const char *addition = add_for_host(porter, flag, text);
  replace(porter, range, text->str, addition ? addition : reason);
}

static void port_flag(Porter *porter, Flag flag, Range range) {
  const BuildRow *row = flag.row;
  if (is_step(flag) && porter->takes_steps)
    return;
  if (row->note && row->role != ROLE_MAP && row->role != ROLE_MODULE) {
    report(porter->changes, range, SEVERITY_ERROR, "build-flag", row->note,
           "the HIP compiler has nothing like %s", row->spelling);
    return;
  }
  if (row->note)
    warn_once(porter, range, "build-flag", row->note, "%s %s", row->spelling,
              *row->words ? "differs in HIP" : "is left out");
  if (row->role == ROLE_HOST && is_quoted_deeply(flag)) {
    report(porter->changes, range, SEVERITY_ERROR, "build-flag",
           "Give the flags to the HIP compiler directly.",
           "the quoting of %s cannot be followed, and it is left as it is", row->spelling);
    return;
  }
  warn_if_computed(porter, flag, range);
  translate(porter, flag, range);
}

static void port_other_word(Porter *porter, const char *word, Range range, bool for_nvcc) {
  g_autofree char *text = port_paths(porter, word);
  replace(porter, range, text, NULL);
  g_autofree char *spelling = g_strndup(word, strcspn(word, "="));
  if (for_nvcc && strchr(word, '$') && flag_row(spelling, NULL))
    report(porter->changes, range, SEVERITY_ERROR, "build-flag", COMPUTED_ADVICE,
           "the value of %s is computed, and the flag is left as it is", spelling);
  // What begins otherwise is likely the host compiler's, in a branch for that.
  else if (for_nvcc && !porter->is_shared &&
           text_matches(word, "^-(?:X(?!clang)|-(?!offload-|cuda-\\w+-only|hip-))"))
    warn_once(porter, range, "build-flag", "Check that the HIP compiler takes it.",
              "%s is no flag of nvcc's, and is left as it is", word);
}

// As in `PASS = -Xcompiler`, whose value follows where the variable is used.
static void port_lone_flag(Porter *porter, Flag flag, Range range) {
  const char *advice = "Put the flag and its value side by side, and port again.";
  if (flag.row->role == ROLE_HOST) {
    warn_once(porter, range, "build-flag", advice,
              "%s gets its value elsewhere, which now reaches device code too", flag.row->spelling);
    replace(porter, range, "", NULL);
  } else if (!in_list(flag.row->spelling, "-o -I -L -D -U -l -isystem -include -Xlinker -MF -MT")) {
    report(porter->changes, range, SEVERITY_ERROR, "build-flag", advice,
           "%s gets its value elsewhere, and is left as it is", flag.row->spelling);
  }
}

// -l and -I are also flags of ls, grep and xargs. To GCC, `-I=dir` is below the sysroot.
static bool is_any_compilers(Flag flag, const char *word) {
  bool may_be_folder = flag.count == 2 && g_str_equal(flag.value, "cuda");
  return flag.value && !may_be_folder && !text_matches(word, "^-\\w+=") &&
         (flag.row->role == ROLE_LIBRARY || flag.row->role == ROLE_INCLUDE);
}

// -DNAME or -U NAME, whichever compiler reads it.
static bool ports_macro(Porter *porter, Flag flag, Range range) {
  return flag.row && flag.value && in_list(flag.row->spelling, "-D -U") && !flag.row->note &&
         port_definition(porter, (Range){range.end - strlen(flag.value), range.end},
                         flag.row->spelling);
}

// The HIP compiler's own pairs, and GCC's -Werror, which unlike nvcc's takes no value.
static guint count_kept(char *const *texts) {
  if (g_str_has_prefix(*texts, "-Xarch_") && texts[1])
    return 2;
  return g_str_equal(*texts, "-Werror") && !(texts[1] && g_ascii_isalpha(*texts[1]));
}

static Flag flag_at(char *const *texts) {
  return flag_read((char *[]){texts[0], texts[1] && *texts[1] ? texts[1] : NULL, NULL});
}

// Quotes do count in a macro's text and in the value of -Xcompiler.
static Flag flag_meant(char *const *texts, char *const *plain) {
  Flag flag = flag_at(plain);
  bool keeps_quotes =
      flag.row && (in_list(flag.row->spelling, "-D -U") || flag.row->role == ROLE_DEFINE ||
                   (flag.row->role == ROLE_HOST && **texts == '-'));
  return keeps_quotes ? flag_at(texts) : flag;
}

void port_words(Porter *porter, const GArray *words, bool for_nvcc) {
  g_auto(GStrv) texts = texts_of(porter, words), plain = unquoted(texts);
  bool has_gpus = false;
  for (guint i = 0, count; i < words->len; i += count) {
    if ((count = count_kept(plain + i)))
      continue;
    Flag flag = flag_meant(texts + i, plain + i);
    Range range = {g_array_index(words, Range, i).begin,
                   g_array_index(words, Range, i + flag.count - 1).end};
    count = flag.count;
    if (ports_macro(porter, flag, range))
      continue;
    if (!flag.row || !(for_nvcc || is_any_compilers(flag, plain[i]))) {
      count = 1;
      port_other_word(porter, texts[i], g_array_index(words, Range, i), for_nvcc);
    } else if (flag.row->takes_value && !flag.value) {
      port_lone_flag(porter, flag, range);
    } else if (flag.row->role == ROLE_GPU) {
      port_gpu_flag(porter, flag, range, &has_gpus);
    } else {
      port_flag(porter, flag, range);
    }
  }
}
