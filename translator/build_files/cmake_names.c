// The passes run from the widest rewrite to the narrowest, and each closes what it has replaced.
#include "build_files/cmake_names.h"

#include "base/words.h"

#define LANGUAGE_COMMANDS "project enable_language check_language"

static Range inside_quotes(const Porter *porter, Range range) {
  bool quoted = porter->changes->source->text[range.begin] == '"' && range.end - range.begin > 1;
  return (Range){range.begin + quoted, range.end - quoted};
}

static Range argument_at(const Command *command, guint index) {
  return g_array_index(command->arguments, Range, index);
}

char *command_argument(const Porter *porter, const Command *command, guint index) {
  return index < command->arguments->len
             ? porter_text(porter, inside_quotes(porter, argument_at(command, index)))
             : g_strdup("");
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
    if (!is_set || !in_list(name, "CMAKE_CUDA_ARCHITECTURES CUDA_ARCHITECTURES") ||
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
static void add_words(const Porter *porter, Range range, GArray *words) {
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

static bool mentions(const Porter *porter, Range range, const char *text) {
  return memmem(porter->changes->source->text + range.begin, range.end - range.begin, text,
                strlen(text));
}

static void port_run(Porter *porter, GArray *words, bool for_nvcc, const char *separator) {
  guint first_edit = porter->changes->edits->len;
  porter->separator = separator;
  port_words(porter, words, for_nvcc || words_show_nvcc(porter, words));
  for (guint i = first_edit; i < porter->changes->edits->len; i++)
    changes_close(porter->changes, g_array_index(porter->changes->edits, Edit, i).range);
  g_array_set_size(words, 0);
}

void port_cmake_flags(Porter *porter, const Command *command) {
  bool sets = in_list(command->name, "set list string");
  bool is_options = strstr(command->name, "options");
  if (!sets && !is_options && !strstr(command->name, "libraries") &&
      !strstr(command->name, "directories"))
    return;
  g_autofree char *variable = command_argument(porter, command, !g_str_equal(command->name, "set"));
  bool for_nvcc = sets && strstr(variable, "CUDA") && strstr(variable, "FLAGS");
  bool is_string = sets && !g_str_equal(command->name, "list") && strstr(variable, "FLAGS");
  g_autoptr(GArray) bare = NEW_ARRAY(Range), words = NEW_ARRAY(Range);
  // An unquoted generator expression may go on over several arguments.
  bool in_cuda_expression = false;
  FOR_EACH (const Range, argument, command->arguments) {
    Range inner = inside_quotes(porter, *argument);
    if (inner.begin != argument->begin && !mentions(porter, inner, "$<") &&
        awaits_value(porter, bare)) {
      g_array_append_val(bare, *argument);
      continue;
    }
    in_cuda_expression |=
        mentions(porter, inner, "LANGUAGE:CUDA") || mentions(porter, inner, "LANG_AND_ID:CUDA");
    bool is_bare = inner.begin == argument->begin && !in_cuda_expression;
    add_words(porter, inner, is_bare ? bare : words);
    if (!is_bare)
      add_gap(bare, inner.begin);
    bool is_closed =
        inner.begin != argument->begin || porter->changes->source->text[argument->end - 1] == '>';
    if (is_closed) {
      porter->guards_pairs = is_options && !mentions(porter, inner, "SHELL:");
      port_run(porter, words, for_nvcc || in_cuda_expression,
               is_string || mentions(porter, inner, "SHELL:") ? " " : ";");
      in_cuda_expression = false;
    }
  }
  porter->guards_pairs = is_options;
  port_run(porter, bare, for_nvcc, " ");
}

static bool follows(const Porter *porter, guint at, const char *text) {
  return at >= strlen(text) &&
         memcmp(porter->changes->source->text + at - strlen(text), text, strlen(text)) == 0;
}

static bool is_language(const Porter *porter, const Command *command, guint index, Range word) {
  g_autofree char *before = command_argument(porter, command, index - 1);
  Range argument = inside_quotes(porter, argument_at(command, index));
  if (word.begin == argument.begin && word.end == argument.end)
    return (in_list(command->name, LANGUAGE_COMMANDS) &&
            (index > 0 || !g_str_equal(command->name, "project"))) ||
           in_list(before, "LANGUAGE LINKER_LANGUAGE");
  return follows(porter, word.begin, "LANGUAGE:") || follows(porter, word.begin, "LANG_AND_ID:") ||
         (follows(porter, word.begin, ",") && mentions(porter, argument, "LANGUAGE:"));
}

static void port_target(Porter *porter, Range range, GPtrArray *packages) {
  g_autofree char *target = porter_text(porter, range);
  if (g_str_equal(target, "cuda")) {
    report(porter->changes, range, SEVERITY_WARNING, "build-library",
           "If it is NVIDIA's, write CUDA::cuda_driver and port again.",
           "cuda may be the driver's library or a target of the project's, and is left as it is");
    return;
  }
  const BuildRow *row = library_row(strchr(target, ':') ? strrchr(target, ':') + 1 : target);
  if (!row || row->role == ROLE_LACKING) {
    report(porter->changes, range, SEVERITY_ERROR, "build-library",
           row ? row->note : "Link the ROCm library that does this work, if there is one.",
           "%s has no twin in ROCm", target);
    return;
  }
  edit(porter->changes, range, EDIT_MECHANICAL, "%s", row->words[0] ? row->words[1] : "hip::host");
  // One of the toolkit's targets comes after its find_package, which now finds hip.
  const char *package = row->words[0] ? row->words[2] : "hip";
  if (package && !(g_str_equal(package, "hip") && strchr(target, ':')) &&
      !words_hold(packages, package))
    words_add(packages, package, NULL);
}

// A library by its bare name, unless this file makes a target of that name.
static bool names_library(const Porter *porter, const Command *command, guint index) {
  g_autofree char *name = command_argument(porter, command, index);
  bool links =
      in_list(command->name, index ? "link_libraries target_link_libraries" : "link_libraries");
  if (!links || !is_identifier(name) || !library_row(name))
    return false;
  g_autofree char *own = g_strdup_printf("add_library(%s ", name);
  return !mentions(porter, (Range){0, porter->changes->source->size}, own);
}

static void port_name(Porter *porter, Range range, const char *name) {
  const BuildRow *row = strcasestr(name, "cuda") ? cmake_row(name) : NULL;
  if (row && row->role == ROLE_REFUSE)
    report(porter->changes, range, SEVERITY_ERROR, "build-statement", row->note,
           "%s has no twin for HIP", name);
  else if (row)
    edit(porter->changes, range, EDIT_MECHANICAL, "%s%s", row->words[0],
         row->role == ROLE_PREFIX ? name + strlen(row->spelling) : "");
}

static guint name_end(const char *text, guint at, guint end) {
  while (at < end && (g_ascii_isalnum(text[at]) || text[at] == '_'))
    at++;
  return at;
}

void port_cmake_names(Porter *porter, const Command *command, GPtrArray *packages) {
  const char *text = porter->changes->source->text;
  port_name(porter, (Range){command->range.begin, command->range.begin + strlen(command->name)},
            command->name);
  for (guint i = 0; i < command->arguments->len; i++) {
    Range argument = argument_at(command, i);
    if (names_library(porter, command, i)) {
      port_target(porter, inside_quotes(porter, argument), packages);
      continue;
    }
    for (guint at = argument.begin; at < argument.end;) {
      Range word = {at, name_end(text, at, argument.end)};
      bool is_cuda = word.end - at == strlen("CUDA") && follows(porter, word.end, "CUDA");
      if (is_cuda && word.end + 2 < argument.end && follows(porter, word.end + 2, "::")) {
        word.end = name_end(text, word.end + 2, argument.end);
        port_target(porter, word, packages);
      } else if (is_cuda && is_language(porter, command, i, word)) {
        edit(porter->changes, word, EDIT_MECHANICAL, "HIP");
      } else if (word.end == at + strlen("NVIDIA") &&
                 follows(porter, word.end, "LANG_AND_ID:CUDA,NVIDIA")) {
        edit(porter->changes, word, EDIT_MECHANICAL, "Clang");
      } else if (word.end > at) {
        g_autofree char *name = porter_text(porter, word);
        port_name(porter, word, name);
      }
      at = MAX(word.end, at + 1);
    }
  }
}
