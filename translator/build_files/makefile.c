// Ports a Makefile word by word. What the edits refer to is defined in a few lines at its top.
#include "base/dialect_flags.h"
#include "build_files/build_files.h"
#include "build_files/make_inputs.h"

#define BY_HAND                                                                                    \
  "Set the result by hand: the compiler is hipcc, its toolkit $(ROCM_PATH), and the GPUs "         \
  "$(CUPORT_ARCH)."

static const char *const vendor_switch[] = {"ifeq ($(" VENDOR_SWITCH "),amd)", "else", "endif"};

typedef struct {
  Porter *porter;
  Flow flow;
  bool names_compiler;
} Makefile;

static void port_compiler(Makefile *file, Range range) {
  g_autofree char *word = porter_text(file->porter, range);
  const char *program = past_recipe_marks(word);
  if (!is_nvcc(program))
    return;
  range.begin += program - word;
  file->names_compiler = true;
  file->porter->uses_rocm |= strchr(word, '/') != NULL;
  edit(file->porter->changes, range, EDIT_MECHANICAL, "%shipcc $(CUPORT_FLAGS)",
       strchr(word, '/') ? "$(ROCM_PATH)/bin/" : "");
}

// As in `$(MAKE) CC=$(CC)`: the compiler now comes with flags.
static void quote_passed_compiler(Makefile *file, const GArray *words) {
  FOR_EACH (const Range, range, words) {
    g_autofree char *word = porter_text(file->porter, *range);
    const char *value = strchr(word, '=') ? strchr(word, '=') + 1 : "";
    g_autofree char *name = variable_named(value);
    Range place = {range->end - strlen(value), range->end};
    if (name && g_hash_table_contains(file->flow.compilers, name))
      edit(file->porter->changes, place, EDIT_ADAPTED, "\"%s\"", value);
    else if (g_str_equal(value, "nvcc"))
      edit(file->porter->changes, place, EDIT_MECHANICAL, "\"hipcc $(CUPORT_FLAGS)\"");
    file->names_compiler |= g_str_equal(value, "nvcc");
  }
}

static void port_command(Makefile *file, const Statement *statement, GArray *words, int depth);

// The arguments of $(if ...), $(shell ...) and the like are ported as commands of their own.
static void port_call(Makefile *file, const Statement *statement, Range range, int depth) {
  const Source *source = file->porter->changes->source;
  g_autofree char *word = porter_text(file->porter, range);
  size_t name_end = 2 + strcspn(word + 2, " \t$)}");
  if (depth > LIMIT_NESTING || !strchr(" \t", word[name_end]) || !word[name_end])
    return;
  word[name_end] = '\0';
  if (in_list(word + 2, "info warning error findstring filter filter-out"))
    return;
  // A call's first word is a variable's name, a list or a condition.
  bool skips = in_list(word + 2, "foreach if call");
  g_autoptr(GArray) arguments =
      make_arguments(source, (Range){range.begin + name_end, range.end - 1});
  for (guint i = skips; i < arguments->len; i++) {
    g_autoptr(GPtrArray) commands = make_commands(source, g_array_index(arguments, Range, i));
    FOR_EACH_POINTER (GArray, words, commands)
      port_command(file, statement, words, depth + 1);
  }
}

static bool is_call(const Porter *porter, Range range) {
  const char *text = porter->changes->source->text + range.begin;
  guint length = range.end - range.begin;
  return length > 3 && text[0] == '$' && strchr("({", text[1]) && strchr(")}", text[length - 1]) &&
         memchr(text, ' ', length);
}

// `which nvcc` finds the toolkit, and `nvcc --version` picks flags by its release.
static void report_nvcc(const Makefile *file, const GArray *words, bool is_query) {
  FOR_EACH (const Range, range, words) {
    g_autofree char *word = porter_text(file->porter, *range);
    if (is_nvcc(word) || (is_query && g_str_equal(word, "nvidia-smi")))
      report(file->porter->changes, *range, is_query ? SEVERITY_ERROR : SEVERITY_WARNING,
             "build-statement", BY_HAND,
             is_query ? "what this computes from %s cannot be ported"
                      : "%s is not the command here, and is left as it is",
             word);
  }
}

// The variable that it tests may hold hipcc now.
static void report_test(const Makefile *file, Range condition) {
  g_autofree char *text = porter_text(file->porter, condition);
  if (g_regex_match_simple("\\bnvcc\\b", text, G_REGEX_RAW, 0))
    report(file->porter->changes, condition, SEVERITY_WARNING, "build-statement", BY_HAND,
           "this tests for nvcc, so a build for AMD may take another branch");
}

static void port_command(Makefile *file, const Statement *statement, GArray *words, int depth) {
  Porter *porter = file->porter;
  g_autofree char *first = porter_text(porter, g_array_index(words, Range, 0));
  if (in_list(first + strspn(first, "@-+"), "echo printf") || strchr(first, '#'))
    return;
  if (in_list(first, "nvc nvc++ nvfortran"))
    report(porter->changes, g_array_index(words, Range, 0), SEVERITY_ERROR, "build-statement",
           "Use hipcc for CUDA sources, and ROCm's own compilers for OpenMP, stdpar and Fortran.",
           "%s is NVIDIA's HPC compiler, whose flags are not ported", first);
  int compiler = depth ? -1 : flow_compiler_at(&file->flow, porter, statement, words);
  if (compiler < 0)
    report_nvcc(file, words, depth || statement->is_shell);
  if (statement->kind == STATEMENT_RECIPE && compiler < 0)
    quote_passed_compiler(file, words);
  if (compiler >= 0) {
    port_compiler(file, g_array_index(words, Range, compiler));
    g_array_remove_range(words, 0, compiler + 1);
    adapt_to_inputs(porter, &file->flow, statement, words);
  }
  bool for_nvcc = compiler >= 0 || flow_holds_flags(&file->flow, porter, statement, words);
  g_autoptr(GArray) plain = NEW_ARRAY(Range);
  for (guint i = 0; i < words->len; i++) {
    Range word = g_array_index(words, Range, i);
    g_autofree char *before = i ? porter_text(porter, g_array_index(words, Range, i - 1)) : NULL;
    bool is_value = before && flag_read((char *[]){before, "value", NULL}).count == 2;
    if (is_call(porter, word) && !is_value)
      port_call(file, statement, word, depth);
    else
      g_array_append_val(plain, word);
  }
  port_words(porter, plain, for_nvcc);
}

static void port_statement(Makefile *file, const Statement *statement) {
  Porter *porter = file->porter;
  g_autoptr(GPtrArray) commands = make_commands(porter->changes->source, statement->body);
  if (statement->variable && g_hash_table_contains(file->flow.gpus, statement->variable)) {
    edit(porter->changes, g_array_index((GArray *)commands->pdata[0], Range, 0), EDIT_MECHANICAL,
         "$(CUPORT_ARCH)");
    porter->uses_gpus = true;
  } else if (statement->kind == STATEMENT_CONDITIONAL) {
    report_test(file, statement->body);
  } else if (holds_commands(statement)) {
    // A rule holds a command only after its semicolon.
    for (guint i = statement->kind == STATEMENT_RULE; i < commands->len; i++)
      port_command(file, statement, commands->pdata[i], 0);
  }
}

static void define_variables(const Makefile *file) {
  const Porter *porter = file->porter;
  const Source *source = porter->changes->source;
  const char *newline = source->newline;
  g_autoptr(GString) text = g_string_new("");
  g_autoptr(GPtrArray) holders = sorted_keys(file->flow.gpus);
  // A := may read the flags before the file's own variable is set.
  g_autofree char *chosen =
      holders->len ? g_strdup_printf("or $(%s),$(CUPORT_ARCH)", (char *)holders->pdata[0])
                   : g_strdup("CUPORT_ARCH");
  g_autofree char *gpus = default_gpus(porter->settings, ",");
  if (porter->settings->neutral && porter->changes->edits->len)
    g_string_append_printf(text, "# nvidia or amd%s" VENDOR_SWITCH " ?= nvidia%s", newline,
                           newline);
  if (porter->uses_gpus || file->names_compiler)
    g_string_append_printf(text, "CUPORT_ARCH ?= %s%s", gpus, newline);
  if (porter->uses_rocm)
    g_string_append_printf(text, "ROCM_PATH ?= /opt/rocm%s", newline);
  // nvcc links device code unasked, and picks a GPU for a command that names none.
  if (file->names_compiler)
    g_string_append_printf(
        text, "CUPORT_FLAGS += --offload-arch=$(%s) %s" DIALECT_FLAGS " " LENIENCY_FLAGS "%s",
        chosen, porter->relocatable ? "-fgpu-rdc " : "", newline);
  else if (porter->relocatable)
    g_string_append_printf(text, "CUPORT_FLAGS += -fgpu-rdc%s", newline);
  // A Makefile that is also a script keeps its first line.
  const char *first_end = source->size > 2 && memcmp(source->text, "#!", 2) == 0
                              ? memchr(source->text, '\n', source->size)
                              : NULL;
  if (text->len)
    edit(porter->changes, range_at(first_end ? first_end + 1 - source->text : source->start),
         EDIT_ADAPTED, "%s%s", text->str, newline);
}

void port_makefile(Porter *porter) {
  Changes *changes = porter->changes;
  g_autoptr(GArray) statements = make_statements(changes->source);
  Makefile file = {.porter = porter};
  flow_find(&file.flow, porter, statements);
  porter->open = "$(";
  porter->close = ")";
  porter->separator = " ";
  porter->gpu_flag = "--offload-arch=$(CUPORT_ARCH)";
  porter->gpu_holders = file.flow.gpus;
  porter->own_paths = file.flow.relative;
  FOR_EACH (const Statement, statement, statements) {
    guint first_edit = changes->edits->len;
    port_statement(&file, statement);
    if (porter->settings->neutral)
      put_under_switch(porter, statement->lines, first_edit, vendor_switch);
  }
  define_variables(&file);
  flow_clear(&file.flow);
}
