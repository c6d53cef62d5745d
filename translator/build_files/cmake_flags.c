// nvcc's flags, and lists of NVIDIA's GPUs, in a CMake command.
#include "build_files/cmake_file.h"
#include "build_files/flag_words.h"
#include "build_files/toolkit_names.h"
#include "build_files/variables.h"

Range inside_quotes(const Porter *porter, Range range) {
  const char *text = porter->changes->source->text;
  bool quoted =
      range.end - range.begin > 1 && text[range.begin] == '"' && text[range.end - 1] == '"';
  return (Range){range.begin + quoted, range.end - quoted};
}

char *command_argument(const Porter *porter, const Command *command, guint index) {
  return index < command->arguments->len
             ? porter_text(porter, inside_quotes(porter, argument_at(command, index)))
             : g_strdup("");
}

bool argument_in(const Porter *porter, const Command *command, guint index, const char *words) {
  g_autofree char *argument = command_argument(porter, command, index);
  return *argument && in_list(argument, words);
}

static bool is_gpu_list(const char *value) {
  return *value && !in_list(value, "CACHE PARENT_SCOPE");
}

void port_gpu_lists(Porter *porter, const Command *command) {
  bool takes_one = g_str_equal(command->name, "set_target_properties");
  g_autofree char *action = command_argument(porter, command, 0);
  bool appends = g_str_equal(command->name, "list") && in_list(action, "APPEND PREPEND");
  for (guint i = 0; i + 1 < command->arguments->len; i++) {
    g_autofree char *name = command_argument(porter, command, i);
    bool is_set =
        takes_one || in_list(command->name, i == 0 ? "set" : "set_property") || (i == 1 && appends);
    g_autofree char *first = command_argument(porter, command, i + 1);
    if (!is_set ||
        !g_str_equal(name, i && !appends ? "CUDA_ARCHITECTURES" : "CMAKE_CUDA_ARCHITECTURES") ||
        in_list(first, "CACHE PARENT_SCOPE"))
      continue;
    guint last = i + 1;
    for (; !takes_one; last++) {
      g_autofree char *next = command_argument(porter, command, last + 1);
      if (!is_gpu_list(next))
        break;
    }
    Range values = {argument_at(command, i + 1).begin, argument_at(command, last).end};
    edit(porter->changes, values, EDIT_MECHANICAL, "\"${CUPORT_ARCH}\"");
    changes_close(porter->changes, values);
    i = last;
  }
}

static void add_gap(GArray *words, guint at) { g_array_append_val(words, ((Range){at, at})); }

// As after `-gencode` in `-gencode "arch=..."`. These flags lose their value's quotes, or all of
// it.
static bool awaits_value(const Porter *porter, const GArray *words) {
  g_autofree char *last =
      words->len ? porter_text(porter, g_array_index(words, Range, words->len - 1)) : NULL;
  const BuildRow *row = last ? flag_row(last, NULL) : NULL;
  return row && row->takes_value && (row->role == ROLE_HOST || !row->words[0]);
}

// A generator expression's condition is no flag, and neither is its closing bracket.
void add_flag_words(const Porter *porter, Range range, GArray *words) {
  const char *text = porter->changes->source->text;
  for (guint at = range.begin; at < range.end;) {
    guint end = at;
    for (bool quoted = false; end < range.end && (quoted || !strchr(" \t\r\n;>", text[end])); end++)
      quoted ^= text[end] == '"';
    at += end - at > strlen("SHELL:") && strncmp(text + at, "SHELL:", 6) == 0 ? 6 : 0;
    bool is_condition = end - at >= 2 && text[at] == '$' && text[at + 1] == '<';
    if (end > at && !is_condition)
      g_array_append_val(words, ((Range){at, end}));
    if (is_condition || (end < range.end && text[end] == '>'))
      add_gap(words, end);
    at = end + 1 + (end + 1 < range.end && text[end] == '>' && text[end + 1] == ':');
  }
}

static void port_run(Porter *porter, GArray *words, bool for_nvcc, const char *separator) {
  guint first_edit = porter->changes->edits->len;
  porter->separator = separator;
  // No flag takes for its value what an earlier pass has replaced.
  FOR_EACH (Range, word, words)
    word->end = changes_is_closed(porter->changes, word->begin) ? word->begin : word->end;
  port_words(porter, words, for_nvcc || words_show_nvcc(porter, words));
  for (guint i = first_edit; i < porter->changes->edits->len; i++)
    changes_close(porter->changes, g_array_index(porter->changes->edits, Edit, i).range);
  g_array_set_size(words, 0);
}

typedef struct {
  guint first, end; // the arguments
  bool for_nvcc;
  bool is_string;  // blanks part its flags, as in CMAKE_CUDA_FLAGS
  bool is_options; // CMake drops repeated words
} FlagList;

// As in "-Xcompiler" "-fPIC", where one edit takes in the quotes between the two.
static bool continues(const Porter *porter, const Command *command, guint index,
                      const GArray *words) {
  const char *text = porter->changes->source->text;
  g_autofree char *last =
      words->len ? porter_text(porter, g_array_index(words, Range, words->len - 1)) : NULL;
  const BuildRow *row = last ? flag_row(last, NULL) : NULL;
  return row && row->takes_value && index + 1 < command->arguments->len &&
         text[argument_at(command, index).begin] == '"' &&
         text[argument_at(command, index + 1).begin] == '"';
}

static void port_list(Porter *porter, const Command *command, FlagList list) {
  g_autoptr(GArray) bare = NEW_ARRAY(Range), words = NEW_ARRAY(Range);
  // An unquoted generator expression may go on over several arguments.
  bool in_cuda_expression = false;
  for (guint i = list.first; i < list.end; i++) {
    Range argument = argument_at(command, i), inner = inside_quotes(porter, argument);
    bool is_quoted = inner.begin != argument.begin;
    if (is_quoted && !porter_mentions(porter, inner, "$<") && awaits_value(porter, bare)) {
      g_array_append_val(bare, argument);
      continue;
    }
    in_cuda_expression |= porter_find(porter, inner, FOR_CUDA_ONLY).end > 0;
    add_flag_words(porter, inner, is_quoted || in_cuda_expression ? words : bare);
    if (is_quoted || in_cuda_expression)
      add_gap(bare, inner.begin);
    if (is_quoted ? i + 1 == list.end || !continues(porter, command, i, words)
                  : porter->changes->source->text[argument.end - 1] == '>') {
      bool is_shell = porter_mentions(porter, inner, "SHELL:");
      porter->guards_pairs = list.is_options && !is_shell;
      port_run(porter, words, list.for_nvcc || in_cuda_expression,
               list.is_string || is_shell ? " " : ";");
      in_cuda_expression = false;
    }
  }
  porter->guards_pairs = list.is_options;
  port_run(porter, bare, list.for_nvcc, " ");
}

void port_nvcc_arguments(Porter *porter, const Command *command, guint first, guint end) {
  port_list(porter, command, (FlagList){first, end, .for_nvcc = true, .is_string = false});
}

// target_compile_definitions(app PRIVATE __CUDA_NO_HALF_OPERATORS__)
static void port_bare_definitions(Porter *porter, const Command *command) {
  porter->separator = ";";
  FOR_EACH (const Range, argument, command->arguments)
    port_definition(porter, inside_quotes(porter, *argument), "");
}

// set(W -Wall,-Wextra), or string(REPLACE ";" "," W "${all}"), for -Xcompiler=${W}
static bool splits_host_flags(Porter *porter, const Command *command) {
  bool joins =
      in_list(command->name, "string list") && argument_in(porter, command, 0, "REPLACE JOIN");
  guint at = !joins                                                                            ? 0
             : g_str_equal(command->name, "string") && argument_in(porter, command, 0, "JOIN") ? 2
                                                                                               : 3;
  g_autofree char *variable =
      joins ? command_argument(porter, command, at) : variable_set(porter, command);
  guint traits = variable_traits(porter, variable);
  const char *separator = traits & GOES_TO_OPTIONS ? ";" : " ";
  if (!(traits & GOES_THROUGH_NVCC))
    return false;
  if (!joins)
    return split_host_list(porter, command->range, separator);
  g_autofree char *glue = command_argument(porter, command, at - 1);
  if (g_str_equal(glue, ","))
    adapt(porter, argument_at(command, at - 1), COMMAS_REASON, "\"%s\"", separator);
  return true;
}

// add_kernel(app OPTIONS -Xcompiler -fopenmp), of a function that the project defines
static bool passes_flags(const Porter *porter, const Command *command) {
  return !text_matches(command->name, "^(?:(?:else|end)?(?:if)?|while|string|list|file|option)$|"
                                      "^(?:check_|add_custom_|add_test|execute_process)") &&
         porter_find(porter, command->range,
                     NVCC_FLAG "|\\s--(?:expt-|extended-lambda|use_fast_math)")
             .end;
}

void port_cmake_flags(Porter *porter, const Command *command) {
  if (splits_host_flags(porter, command))
    return;
  guint count = command->arguments->len, options = options_start(porter, command);
  g_autofree char *variable = variable_set(porter, command);
  guint traits = variable_traits(porter, variable);
  porter->is_shared = traits & GOES_TO_HOST;
  if (options < count)
    port_nvcc_arguments(porter, command, options + 1, count);
  else if (variable || passes_flags(porter, command) ||
           text_matches(command->name, "options|libraries|directories|definitions|"
                                       "^set_.*propert|^find_(?:library|path)$"))
    port_list(porter, command,
              (FlagList){0, count,
                         variable && (is_named_for_nvcc(variable) || traits & GOES_TO_NVCC),
                         variable ? !g_str_equal(command->name, "list") && strstr(variable, "FLAGS")
                                  : porter_mentions(porter, command->range, "_FLAGS"),
                         strstr(command->name, "options") || traits & GOES_TO_OPTIONS});
  porter->is_shared = false;
  if (strstr(command->name, "compile_definitions"))
    port_bare_definitions(porter, command);
}
