#include "cc/gcc_line.h"

#include "base/file_kinds.h"
#include "nvcc/macro_flags.h"
#include "reader/headers.h"

enum { DEEPEST_RESPONSE_FILE = 16 };

// The flags whose value may be attached, or the next word.
static const char *const read_flags[] = {
    "-I", "-isystem", "-iquote", "-idirafter", "-include", "-imacros", "-D", "-U", "-o", "-x"};

// The others whose value, as the next word, must not be taken for an operand.
#define OTHER_FLAGS_WITH_VALUES                                                                    \
  "-MF -MT -MQ -L -l -Xlinker -Xassembler -Xpreprocessor -Xclang -mllvm -T -u -z -e -B -isysroot " \
  "--sysroot -target --param -aux-info -dumpbase -dumpbase-ext -dumpdir -specs -include-pch"

static void add_expanded(GPtrArray *words, const char *word, int depth) {
  g_autofree char *text = NULL;
  g_auto(GStrv) more = NULL;
  if (*word != '@' || depth > DEEPEST_RESPONSE_FILE ||
      !g_file_get_contents(word + 1, &text, NULL, NULL) ||
      !g_shell_parse_argv(text, NULL, &more, NULL))
    return words_add(words, word, NULL);
  for (char **each = more; *each; each++)
    add_expanded(words, *each, depth + 1);
}

static const char *flag_of(const char *word) {
  for (size_t i = 0; i < G_N_ELEMENTS(read_flags); i++)
    if (g_str_has_prefix(word, read_flags[i]) && !in_list(word, OTHER_FLAGS_WITH_VALUES))
      return read_flags[i];
  return NULL;
}

// Of -D and -U for one macro, the later counts.
static void take_macro(GccLine *line, const char *flag, const char *macro) {
  g_autofree char *name = g_strndup(macro, strcspn(macro, "=("));
  for (guint i; g_ptr_array_find_with_equal_func(line->undefines, name, g_str_equal, &i);)
    g_ptr_array_remove_index(line->undefines, i);
  words_add(flag[1] == 'D' ? line->defines : line->undefines, macro, NULL);
}

// NVIDIA's Thrust would hide ROCm's. The folder may hold other libraries too, so it stays.
static void take_flag(GccLine *line, const char *flag, const char *value, bool is_attached) {
  if (in_list(flag, "-I -isystem -iquote -idirafter")) {
    if (is_toolkit_folder(value))
      return words_add(line->words, "-idirafter", value, NULL);
    words_add(line->include_folders, value, NULL);
  } else if (in_list(flag, "-include -imacros")) {
    words_add(line->preincludes, value, NULL);
  } else if (in_list(flag, "-D -U")) {
    take_macro(line, flag, value);
    is_attached = true;
  }
  if (is_attached)
    g_ptr_array_add(line->words, g_strconcat(flag, value, NULL));
  else
    words_add(line->words, flag, value, NULL);
  if (g_str_equal(flag, "-o"))
    line->output = (char *)line->words->pdata[line->words->len - 1] + (is_attached ? 2 : 0);
}

static void take_operand(GccLine *line, const char *word, const char *language) {
  bool by_suffix = g_str_equal(language, "none");
  line->has_operands = true;
  line->reads_standard_input |= g_str_equal(word, "-");
  line->is_hip |= by_suffix ? has_suffix_in(word, "hip") : g_str_equal(language, "hip");
  line->is_cuda |= by_suffix ? has_suffix_in(word, "cu") : g_str_equal(language, "cuda");
  bool is_source =
      by_suffix ? has_source_suffix(word) : in_list(language, "c c++ c-header c++-header");
  if (is_source && g_file_test(word, G_FILE_TEST_IS_REGULAR))
    words_add(line->sources, word, NULL);
}

static void add_folders_of(GccLine *line, const char *variable) {
  const char *value = g_getenv(variable);
  g_auto(GStrv) folders = g_strsplit(value ? value : "", ":", -1);
  for (char **folder = folders; *folder; folder++)
    if (!is_toolkit_folder(**folder ? *folder : "."))
      words_add(line->include_folders, **folder ? *folder : ".", NULL);
}

GccLine gcc_line_read(const GPtrArray *words) {
  GccLine line = {.words = words_new(),
                  .sources = words_new(),
                  .include_folders = words_new(),
                  .defines = words_new(),
                  .undefines = words_new(),
                  .preincludes = words_new(),
                  .makes_code = true,
                  .links = true};
  g_autoptr(GPtrArray) expanded = words_new();
  FOR_EACH_POINTER (const char, word, words)
    add_expanded(expanded, word, 0);
  const char *language = "none";
  for (guint i = 0; i < expanded->len; i++) {
    const char *word = expanded->pdata[i], *flag = flag_of(word);
    bool has_next = i + 1 < expanded->len, is_attached = flag && word[strlen(flag)];
    if (flag && (is_attached || has_next)) {
      const char *value = is_attached ? word + strlen(flag) : expanded->pdata[++i];
      language = g_str_equal(flag, "-x") ? value : language;
      take_flag(&line, flag, value, is_attached);
      continue;
    }
    words_add(line.words, word, NULL);
    if (has_next && in_list(word, OTHER_FLAGS_WITH_VALUES))
      words_add(line.words, expanded->pdata[++i], NULL);
    else if (*word != '-' || !word[1])
      take_operand(&line, word, language);
    line.makes_code &= !in_list(word, "-E -M -MM -fsyntax-only");
    line.links &= line.makes_code && !in_list(word, "-c -S");
  }
  line.links &= line.has_operands;
  add_folders_of(&line, "CPATH");
  add_folders_of(&line, "CPLUS_INCLUDE_PATH");
  add_folders_of(&line, "C_INCLUDE_PATH");
  return line;
}

void gcc_line_port_macros(GccLine *line, const Table *table) {
  for (guint i = line->words->len; i-- > 0;) {
    const char *word = line->words->pdata[i];
    if (!g_str_has_prefix(word, "-D") && !g_str_has_prefix(word, "-U"))
      continue;
    char *ported = macro_flag_port(word, table);
    g_ptr_array_remove_index(line->words, i);
    if (ported)
      g_ptr_array_insert(line->words, (int)i, ported);
  }
}

void gcc_line_clear(GccLine *line) {
  GPtrArray **lists[] = {&line->words,   &line->sources,   &line->include_folders,
                         &line->defines, &line->undefines, &line->preincludes};
  for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
    g_clear_pointer(lists[i], g_ptr_array_unref);
}
