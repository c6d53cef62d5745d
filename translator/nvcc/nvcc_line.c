#include "nvcc/nvcc_line.h"

#include "files/read.h"
#include "reader/headers.h"

enum { DEEPEST_OPTION_FILE = 16 };

typedef struct {
  NvccLine *line;
  const char *folder;
  int depth;
  bool forwards; // flags that nvcc does not know are the host compiler's
} Reader;

static bool read_words(Reader reader, char *const *words, GError **error);

static void add(GPtrArray *list, const char *text) { g_ptr_array_add(list, g_strdup(text)); }

static bool read_option_file(Reader reader, const char *name, GError **error) {
  if (++reader.depth > DEEPEST_OPTION_FILE)
    return fail(error, "%s: option files name each other without end", name);
  g_autofree char *path = g_canonicalize_filename(name, reader.folder);
  g_autoptr(GBytes) bytes = read_file(path, error);
  if (!bytes)
    return false;
  g_autofree char *text = g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
  g_auto(GStrv) words = NULL;
  if (!text || !*g_strstrip(g_strdelimit(text, "\r", ' ')))
    return true;
  if (!g_shell_parse_argv(text, NULL, &words, error))
    return g_prefix_error(error, "%s: ", name), false;
  return read_words(reader, words, error);
}

// The toolkit's own headers would hide ROCm's, Thrust among them.
static void take_include_folder(Reader reader, const BuildRow *row, const char *value) {
  g_autofree char *path = g_canonicalize_filename(value, reader.folder);
  if (is_toolkit_folder(path))
    return;
  add(reader.line->include_folders, value);
  flag_translate(row, value, reader.line->compile);
}

// Of -D and -U for one macro, the later counts.
static void take_macro(NvccLine *line, Role role, const char *macro) {
  g_autofree char *name = g_strndup(macro, strcspn(macro, "=("));
  for (guint i; g_ptr_array_find_with_equal_func(line->undefines, name, g_str_equal, &i);)
    g_ptr_array_remove_index(line->undefines, i);
  add(role == ROLE_DEFINE ? line->defines : line->undefines, macro);
}

static void take_standard(NvccLine *line, const char *name) {
  *(strstr(name, "++") ? &line->standard : &line->c_standard) =
      g_string_chunk_insert(line->strings, name);
}

// What the host compiler is given may be meant for its link as well.
static void take_host_flag(Reader reader, const BuildRow *row, const char *value) {
  NvccLine *line = reader.line;
  if ((g_str_has_prefix(value, "-D") || g_str_has_prefix(value, "-U")) && value[2])
    take_macro(line, value[1] == 'D' ? ROLE_DEFINE : ROLE_UNDEFINE, value + 2);
  if (g_str_has_prefix(value, "-I") && value[2]) {
    take_include_folder(reader, flag_row("-I", NULL), value + 2);
  } else if (g_str_has_prefix(value, "-std=")) {
    take_standard(line, value + strlen("-std="));
  } else {
    flag_translate(row, value, line->compile);
    add(line->link, value);
  }
}

static bool take(Reader reader, const BuildRow *row, const char *value, GError **error) {
  NvccLine *line = reader.line;
  const char *kept = g_string_chunk_insert(line->strings, value);
  switch (row->role) {
  case ROLE_OUTPUT:
    return line->output = kept, true;
  case ROLE_FOLDER:
    return line->folder = kept, true;
  case ROLE_STANDARD:
    return take_standard(line, value), true;
  case ROLE_LANGUAGE:
    return line->language = row->only ? row->words[1] : kept, true;
  case ROLE_VERBOSE:
    return line->verbose = true;
  case ROLE_DRY_RUN:
    return line->verbose = line->dry_run = true;
  case ROLE_OPTIONS:
    return read_option_file(reader, value, error);
  case ROLE_RUN_WITH:
    return add(line->run_arguments, value), true;
  case ROLE_INCLUDE:
    return take_include_folder(reader, row, value), true;
  case ROLE_HOST:
    return take_host_flag(reader, row, value), true;
  case ROLE_GPU:
    if (g_str_has_prefix(value, "gfx"))
      add(line->gpus, value);
    return true;
  case ROLE_LIBRARY:
  case ROLE_SEARCH:
  case ROLE_LINK: {
    const BuildRow *lacking = flag_translate(row, value, line->link);
    if (lacking)
      g_ptr_array_add(line->warnings,
                      g_strdup_printf("-l%s is left out. %s", value, lacking->note));
    return true;
  }
  case ROLE_DEFINE:
  case ROLE_UNDEFINE:
    take_macro(line, row->role, value);
    break;
  case ROLE_GENERAL:
    return flag_translate(row, value, line->general), true;
  case ROLE_MODULE:
    line->suffix = row->spelling + strspn(row->spelling, "-");
    break;
  default:
    break;
  }
  flag_translate(row, value, line->compile);
  return true;
}

static bool take_flag(Reader reader, const char *word, Flag flag, GError **error) {
  const BuildRow *row = flag.row;
  if (row->role == ROLE_REFUSE) {
    g_autofree char *text = g_strdup_printf("%s has no HIP equivalent. %s", word, row->note);
    reader.line->refusal = g_string_chunk_insert(reader.line->strings, text);
    return true;
  }
  reader.line->phase = MIN(reader.line->phase, row->role);
  if (row->takes_value && !flag.value)
    return fail(error, "%s needs a value", word);
  if (in_list(row->spelling, "-ccbin --compiler-bindir")) {
    reader.line->host_compiler = g_string_chunk_insert(reader.line->strings, flag.value);
    return true;
  }
  if (row->note && (row->role == ROLE_MAP || row->role == ROLE_MODULE))
    g_ptr_array_add(
        reader.line->warnings,
        g_strdup_printf("%s %s. %s", word, *row->words ? "differs" : "is left out", row->note));
  if (!flag.value)
    return take(reader, row, "", error);
  g_auto(GStrv) values = flag_values(flag);
  for (char **value = values; *value; value++)
    if (!take(reader, row, *value, error))
      return false;
  return true;
}

static void take_unknown(Reader reader, const char *word) {
  if (!reader.forwards)
    g_ptr_array_add(
        reader.line->warnings,
        g_strdup_printf("%s is no flag of nvcc's; it goes to the compiler as it is", word));
  take_host_flag(reader, flag_row("-Xcompiler", NULL), word);
}

static bool read_words(Reader reader, char *const *words, GError **error) {
  for (Flag flag; *words; words += flag.count) {
    flag = flag_read(words);
    reader.forwards |= strstr(*words, "-forward-unknown-") != NULL;
    // Such as another compiler's plain -Werror.
    if (flag.row && flag.row->only && !flag.value)
      flag.row = NULL;
    if (flag.row && !take_flag(reader, *words, flag, error))
      return false;
    if (!flag.row && **words == '-')
      take_unknown(reader, *words);
    if (!flag.row && **words != '-') {
      add(reader.line->sources, *words);
      add(reader.line->link, *words);
    }
  }
  return true;
}

const char *nvcc_line_language(const NvccLine *line, const char *source) {
  if (has_suffix_in(source, "o obj a lib so lo") || strstr(source, ".so."))
    return NULL;
  if (line->language)
    return line->language;
  const char *suffix = strrchr(source, '.');
  return !suffix                                        ? NULL
         : in_list(suffix, ".c .i")                     ? "c"
         : in_list(suffix, ".s")                        ? "assembler"
         : in_list(suffix, ".S")                        ? "assembler-with-cpp"
         : has_suffix_in(source, "cu hip")              ? "hip"
         : has_suffix_in(source, "c cc cpp cxx c++ ii") ? "c++"
                                                        : NULL;
}

#define EACH_LIST(line)                                                                            \
  {&(line)->sources,       &(line)->general, &(line)->compile,         &(line)->link,              \
   &(line)->gpus,          &(line)->defines, &(line)->include_folders, &(line)->undefines,         \
   &(line)->run_arguments, &(line)->warnings}

bool nvcc_line_read(NvccLine *line, char *const *words, const char *folder, GError **error) {
  *line = (NvccLine){.phase = ROLE_LINK, .strings = g_string_chunk_new(256)};
  GPtrArray **lists[] = EACH_LIST(line);
  for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
    *lists[i] = g_ptr_array_new_with_free_func(g_free);
  if (!read_words((Reader){line, folder, 0, false}, words, error))
    return false;
  // -x holds for every operand, wherever it stands.
  for (guint i = line->sources->len; i-- > 0;)
    if (!nvcc_line_language(line, line->sources->pdata[i]))
      g_ptr_array_remove_index(line->sources, i);
  return true;
}

void nvcc_line_clear(NvccLine *line) {
  GPtrArray **lists[] = EACH_LIST(line);
  for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
    g_clear_pointer(lists[i], g_ptr_array_unref);
  g_clear_pointer(&line->strings, g_string_chunk_free);
}
