// Ports a Makefile word by word. What the edits refer to is defined in a few lines at its top.
#include "build_files/makefile.h"

#include "build_files/build_files.h"
#include "build_files/flag_words.h"
#include "build_files/make_inputs.h"
#include "build_files/toolkit_names.h"
#include "reader/tree_words.h"

#define USES_TOOLKIT                                                                               \
  "(?m)^[^#\n]*?(?:nvcc|NVCC|CUPORT_|-lcu(?!rl|rses)|cudart|(?:local|opt)/"                        \
  "cuda|CUDA_?(?:HOME|PATH|DIR|ROOT|INC|INSTALL|TOOLKIT))"

// In such a statement a flag may be only a message, or something to look for.
#define TAKES_TEXT                                                                                 \
  "#|\\b(?:echo|printf|sed|grep|info|warning|error|filter|findstring|subst|ifn?eq|define)\\b"      \
  "|\\n[^\\t]"

static const char *const vendor_switch[] = {"ifeq ($(" VENDOR_SWITCH "),amd)", "else", "endif"};

static void port_command(Makefile *file, const Statement *statement, GArray *words, int depth);

// $(addprefix -Xcompiler ,$(FLAGS)) is just the flags, and the HIP compiler has -Xlinker too.
static bool ports_prefix(Makefile *file, Range call) {
  Porter *porter = file->porter;
  Range prefix =
      porter_find(porter, call, "\\G..addprefix +(?:-Xcompiler|--compiler-options)[ =],");
  g_autofree char *text = porter_text(porter, call);
  if (prefix.end && porter->filter && text[1] == '(' && text_traits(porter, text) & HOLDS_UNFIT) {
    adapt(porter, prefix, FILTER_REASON, "%s", porter->filter);
    changes_close(porter->changes, call);
    porter->uses_filter = true;
  } else if (prefix.end)
    edit(porter->changes, prefix, EDIT_MECHANICAL, "%.2sstrip ",
         porter->changes->source->text + call.begin);
  return prefix.end || porter_find(porter, call, "\\G..addprefix +-(?:Xlinker |[IlL]),").end;
}

// The arguments of $(if ...), $(shell ...) and the like are ported as commands of their own.
static void port_call(Makefile *file, const Statement *statement, Range range, int depth) {
  const Source *source = file->porter->changes->source;
  g_autofree char *word = porter_text(file->porter, range);
  size_t name_end = 2 + strcspn(word + 2, " \t$)}");
  if (depth > LIMIT_NESTING || !strchr(" \t", word[name_end]) || !word[name_end])
    return;
  word[name_end] = '\0';
  Range inside = {range.begin + name_end, range.end - 1};
  if (in_list(word + 2, "info warning error findstring filter filter-out firstword") ||
      (in_list(word + 2, "dir notdir realpath abspath wildcard") &&
       !memchr(source->text + inside.begin + 1, ' ', inside.end - inside.begin - 1) &&
       keep_to_program(file, inside)))
    return;
  // A call's first word is a variable's name, a list or a condition.
  bool skips = in_list(word + 2, "foreach if call") || ports_prefix(file, range);
  if (porter_mentions(file->porter, range, "cuport_for_hip,"))
    return;
  g_autoptr(GArray) arguments = make_arguments(source, inside);
  // These take one argument, whose commas are text.
  if (in_list(word + 2, "eval shell") && arguments->len) {
    g_array_set_size(arguments, 1);
    g_array_index(arguments, Range, 0) = inside;
  }
  Statement inner = *statement;
  inner.is_shell = g_str_equal(word + 2, "shell");
  for (guint i = skips; i < arguments->len; i++) {
    g_autoptr(GPtrArray) commands = make_commands(source, g_array_index(arguments, Range, i));
    FOR_EACH_POINTER (GArray, words, commands)
      port_command(file, &inner, words, depth + 1);
  }
}

static bool is_call(const Porter *porter, Range range) {
  const char *text = porter->changes->source->text + range.begin;
  guint length = range.end - range.begin;
  return length > 3 && text[0] == '$' && strchr("({", text[1]) && strchr(")}", text[length - 1]) &&
         memchr(text, ' ', length);
}

// LIBRARIES = cudart cublas. The list's -l may be in another file.
static bool lists_libraries(const Porter *porter, const Statement *statement) {
  return variable_traits(porter, statement->variable) & IS_LIBRARY_LIST ||
         (statement->variable && text_matches(statement->variable, "(?i)LIB(?:S|RARIES)$") &&
          porter_find(porter, statement->body, "(?<![\\w/.-])cudart(?![\\w/.-])").end);
}

// A variable that a host compiler reads too stays as it is, and is fitted where nvcc reads it.
static bool fits_shared_flags(Porter *porter, Range range) {
  g_autofree char *word = porter_text(porter, range);
  guint traits = word_traits(porter, word);
  if (porter->is_shared || !porter->filter || !is_shared_variable(traits) ||
      !(traits & HOLDS_UNFIT))
    return false;
  adapt(porter, range, FILTER_REASON, "%s%s)", porter->filter, word);
  return porter->uses_filter = true;
}

static void port_arguments(Makefile *file, const Statement *statement, const GArray *words,
                           bool for_nvcc, int depth) {
  Porter *porter = file->porter;
  bool is_list = lists_libraries(porter, statement);
  g_autoptr(GArray) plain = NEW_ARRAY(Range);
  bool in_backticks = false;
  for (guint i = 0; i < words->len; i++) {
    Range word = g_array_index(words, Range, i);
    g_autofree char *before = i ? porter_text(porter, g_array_index(words, Range, i - 1)) : NULL;
    bool is_value = before && flag_takes_next(before);
    // `pkg-config --cflags x`
    bool is_foreign = in_backticks;
    in_backticks ^= porter_find(porter, word, "\\G[^`]*`[^`]*$").end > 0;
    if (is_foreign)
      continue;
    if (is_call(porter, word) && !is_value)
      port_call(file, statement, word, depth);
    else if (is_value || !((is_list && port_library_name(porter, word)) ||
                           (for_nvcc && fits_shared_flags(porter, word))))
      g_array_append_val(plain, word);
  }
  port_words(porter, plain, for_nvcc);
}

static void port_command(Makefile *file, const Statement *statement, GArray *words, int depth) {
  Porter *porter = file->porter;
  g_autofree char *first = porter_text(porter, g_array_index(words, Range, 0));
  if (in_list(first + strspn(first, "@-+"), "echo printf") || strchr(first, '#') ||
      (words->len > 1 && g_str_equal(first, "@") &&
       porter_mentions(porter, g_array_index(words, Range, 1), "echo")))
    return;
  if (in_list(first, "nvc nvc++ nvfortran")) {
    report(porter->changes, g_array_index(words, Range, 0), SEVERITY_ERROR, "build-statement",
           "Use hipcc for CUDA sources, and ROCm's own compilers for OpenMP, stdpar and Fortran.",
           "%s is NVIDIA's HPC compiler, whose flags are not ported", first);
    report_only_once(porter->changes, g_array_index(words, Range, 0));
  }
  Compiler compiler = depth && (statement->kind != STATEMENT_RECIPE || words->len < 3)
                          ? (Compiler){0}
                          : flow_compiler(porter, statement, words);
  bool is_nvcc_command = compiler.kinds & IS_NVCC;
  if (!compiler.kinds && (statement->is_shell || !depth))
    port_queries(file, words, statement->is_shell);
  if (statement->kind == STATEMENT_RECIPE && !is_nvcc_command)
    quote_passed_compiler(file, words);
  bool for_nvcc = is_nvcc_command || (statement->is_shell || statement->kind == STATEMENT_OTHER
                                          ? words_show_nvcc(porter, words)
                                          : flow_holds_flags(porter, statement, words));
  bool was_shared = porter->is_shared;
  porter->is_shared |= compiler.kinds & IS_HOST_COMPILER;
  if (compiler.kinds) {
    Range program = g_array_index(words, Range, compiler.index);
    g_array_remove_range(words, 0, compiler.index + 1);
    if (is_nvcc_command)
      port_compiler(file, statement, program, words);
    if (file->uses_toolkit && compiler.kinds & IS_HOST_COMPILER &&
        statement->kind != STATEMENT_ASSIGNMENT)
      ready_host_compiler(file, statement, words, program);
    porter->is_shared |= is_nvcc_command && adapt_to_inputs(porter, file->flow, statement, words);
  }
  port_arguments(file, statement, words, for_nvcc, depth);
  porter->is_shared = was_shared;
}

static void port_statement(Makefile *file, const Statement *statement) {
  Porter *porter = file->porter;
  g_autoptr(GPtrArray) commands = make_commands(porter->changes->source, statement->body);
  guint traits = variable_traits(porter, statement->variable);
  porter->is_shared = is_shared_variable(traits);
  if (traits & GOES_THROUGH_NVCC && split_host_list(porter, statement->body, " "))
    return;
  if (holds_one_gpu(traits)) {
    edit(porter->changes, g_array_index((GArray *)commands->pdata[0], Range, 0), EDIT_MECHANICAL,
         "$(CUPORT_ARCH)");
    porter->uses_gpus = true;
  } else if (statement->kind == STATEMENT_CONDITIONAL) {
    port_conditional(file, statement->body);
  } else if (holds_commands(statement) ||
             porter_find(porter, statement->body, "\\$[({]eval\\s").end) {
    // A rule holds a command only after its semicolon.
    for (guint i = statement->kind == STATEMENT_RULE; i < commands->len; i++)
      port_command(file, statement, commands->pdata[i], 0);
  }
}

static bool is_ours(const Statement *statement) {
  return statement->is_switched ||
         (statement->variable && text_matches(statement->variable, "^(?i)cuport_|^ROCM_PATH$"));
}

static bool lacks_tracer(const Porter *porter) {
  g_autofree char *folder = g_path_get_dirname(porter->changes->source->path);
  return porter->tree && !file_find(porter, "nvToolsExt|" TRACER).end &&
         (tree_includes_below(porter->tree, folder, "nvtx3/") ||
          tree_includes_below(porter->tree, folder, "roctracer/roctx.h"));
}

void port_makefile(Porter *porter) {
  Changes *changes = porter->changes;
  g_autoptr(GArray) statements = make_statements(changes->source);
  Makefile file = {.porter = porter, .is_automake = g_str_has_suffix(changes->source->path, ".am")};
  file.is_template = file.is_automake || (g_str_has_suffix(changes->source->path, ".in") &&
                                          file_find(porter, "@[A-Za-z_]+@").end);
  file.has_search_path = file_find(porter, "-L ?\\S*(?i:cuda|rocm)").end;
  file.uses_toolkit = file_find(porter, USES_TOOLKIT).end;
  file.links_toolkit = file_find(porter, "-l(?::lib)?cu(?!rl|rses)|\\bcudart\\b").end;
  porter->open = "$(";
  porter->close = ")";
  porter->separator = " ";
  porter->gpu_flag = "--offload-arch=$(CUPORT_ARCH)";
  porter->filter = file.is_automake ? NULL : "$(call cuport_for_hip,";
  porter->host_flags =
      porter->shim || file_mentions(porter, "-Werror") ? "$(CUPORT_HOST_FLAGS)" : PLATFORM_FLAG;
  porter->takes_steps = true;
  porter->lacks_tracer = file.uses_toolkit && lacks_tracer(porter);
  file.flow = flow_find(porter, statements);
  porter->openmp =
      file.flow.has_openmp && !file_mentions(porter, "CUPORT_OPENMP") ? "$(CUPORT_OPENMP)" : NULL;
  FOR_EACH (const Statement, statement, statements) {
    guint first_edit = changes->edits->len, first_finding = changes->findings->len;
    if (!is_ours(statement)) {
      port_statement(&file, statement);
      if (!porter_find(porter, statement->body, TAKES_TEXT).end)
        report_flag_left(porter, statement->body, first_edit, first_finding);
    }
    changes_reopen(changes);
    if (porter->is_neutral)
      put_under_switch(porter, statement->lines, first_edit, vendor_switch);
  }
  check_openmp(&file);
  if (file.uses_steps)
    carry_part(porter, STEPS_SCRIPT);
  add_preamble(&file);
}
