// `cuport check`: ports into a scratch folder, compiles, and gives the errors at the CUDA lines.
#include "cc/overlay.h"
#include "commands/commands.h"
#include "compiler/causes.h"
#include "compiler/compiler.h"
#include "compiler/parallel.h"
#include "files/read.h"
#include "options/options.h"
#include "reader/headers.h"
#include "writers/console.h"

#include <stdio.h>

typedef struct {
  const Item *item;
  GPtrArray *headers;
  bool is_ported;
} Candidate;

typedef struct {
  const Options *options;
  const char *standard;
  Overlay *overlay;
  Console console;
  GArray *candidates;
  GHashTable *included; // the real paths of the files that another includes
  GHashTable *names;    // from each source's real path to its name
} Check;

static void candidate_clear(void *data) { g_ptr_array_unref(((Candidate *)data)->headers); }

static void take_result(const Item *item, Result *result, void *context) {
  Check *check = context;
  if (item->kind != ITEM_SOURCE)
    return;
  console_result(&check->console, item, result);
  if (result->error)
    return;
  g_autoptr(GError) error = NULL;
  if (!overlay_put(check->overlay, item, result, &error))
    console_error(&check->console, "%s", error->message);
  g_hash_table_insert(check->names, path_real(item->absolute), item->path);
  FOR_EACH_POINTER (const char, header, result->headers)
    g_hash_table_add(check->included, g_strdup(header));
  Candidate candidate = {item, g_ptr_array_ref(result->headers), result->edit_count > 0};
  g_array_append_val(check->candidates, candidate);
}

// NULL for a file that is compiled only as part of another, or that has nothing of CUDA's.
static const char *language_of(const Check *check, const Candidate *candidate) {
  const char *path = candidate->item->absolute;
  bool is_named =
      g_strv_contains((const char *const *)check->options->operands, candidate->item->path);
  if (!is_named && g_hash_table_contains(check->included, path))
    return NULL;
  bool is_c = g_str_has_suffix(path, ".c");
  if (has_suffix_in(path, "cu hip"))
    return "hip";
  // Whether nvcc took a C++ file for CUDA is the build's secret, and HIP takes both kinds.
  if (is_named || (candidate->is_ported && has_suffix_in(path, "c cc cpp cxx c++")))
    return is_c ? "c" : "hip";
  return NULL;
}

static void add_prefixed(GPtrArray *command, const char *flag, char *const *values) {
  for (; values && *values; values++)
    if (!g_str_equal(flag, "-I") || !is_toolkit_folder(*values))
      g_ptr_array_add(command, g_strconcat(flag, *values, NULL));
}

// A header that the port found in the tree with no -I is offered under any ending of its path.
static void add_folders_of(GPtrArray *folders, const char *header, const char *root) {
  g_autofree char *folder = g_strdup(header);
  for (char *slash; (slash = strrchr(folder, '/')) && slash > folder;) {
    *slash = '\0';
    if (path_below(folder, root) && !words_hold(folders, folder))
      words_add(folders, folder, NULL);
  }
}

static GPtrArray *command_for(const Check *check, const Candidate *candidate, const char *language,
                              const GPtrArray *compiler) {
  const Settings *settings = &check->options->settings;
  const Item *item = candidate->item;
  char **given = item->include_folders ? item->include_folders : settings->include_folders;
  g_autoptr(GPtrArray) folders = words_new(), none = words_new();
  g_autofree char *runtime = runtime_include_folder();
  GPtrArray *command = words_new();
  words_extend(command, compiler);
  if (g_str_equal(language, "hip")) {
    if (!compiler_add_gpus(command, settings->architectures))
      words_add(command, "--offload-arch=" DEFAULT_GPU, NULL);
    g_ptr_array_add(command, g_strconcat("-std=", check->standard, NULL));
  }
  add_prefixed(command, "-I", given);
  add_prefixed(command, "-D", item->defines ? item->defines : settings->defines);
  add_prefixed(command, "-U", item->undefines ? item->undefines : settings->undefines);
  FOR_EACH_POINTER (const char, header, candidate->headers)
    add_folders_of(folders, header, check->options->plan->root);
  FOR_EACH_POINTER (const char, folder, folders)
    words_add(command, "-idirafter", folder, NULL);
  words_add_list(folders, given);
  overlay_reach(check->overlay, item->absolute, folders, none);
  compiler_add_language(command, language, runtime);
  words_add(command, "-w", "-ferror-limit=0", "-fno-color-diagnostics", "-fno-caret-diagnostics",
            "-c", item->absolute, "-o", "/dev/null", NULL);
  return command;
}

static ExitStatus summarise(Check *check, const GArray *tasks, const GPtrArray *sources) {
  g_autoptr(GArray) errors = NEW_ARRAY(CompileError);
  g_array_set_clear_func(errors, compile_error_clear);
  guint failed = 0;
  for (guint i = 0; i < tasks->len; i++) {
    const Task *task = &g_array_index(tasks, Task, i);
    const Item *item = sources->pdata[i];
    failed += task->status != 0;
    if (task->status != 0 && !strstr(task->log, "error: "))
      console_error(&check->console, "%s: the compiler failed: %s", item->path, task->log);
    else if (task->status != 0)
      compile_errors_read(errors, task->log, check->names, item->absolute);
  }
  ExitStatus status = console_finish(&check->console, false);
  guint causes = print_causes(errors, check->names);
  fprintf(stderr, "cuport: %u of %u compiled; errors: %u, causes: %u\n", tasks->len - failed,
          tasks->len, errors->len, causes);
  return MAX(status, failed ? EXIT_LEFT_OVER : EXIT_DONE);
}

static ExitStatus compile_all(Check *check, const GPtrArray *compiler) {
  g_autoptr(GArray) tasks = NEW_ARRAY(Task);
  g_array_set_clear_func(tasks, task_clear);
  g_autoptr(GPtrArray) sources = g_ptr_array_new(), flags = words_new();
  FOR_EACH (const Candidate, candidate, check->candidates) {
    const char *language = language_of(check, candidate);
    if (!language)
      continue;
    Task task = {.command = command_for(check, candidate, language, compiler)};
    g_array_append_val(tasks, task);
    g_ptr_array_add(sources, (Item *)candidate->item);
  }
  if (tasks->len == 0)
    return check->console.refused ? EXIT_TROUBLE : complain("found no CUDA source to compile");
  g_autoptr(GError) error = NULL;
  if (!overlay_finish(check->overlay, flags, &error))
    return complain("%s", error->message);
  FOR_EACH (Task, task, tasks)
    words_extend(task->command, flags);
  tasks_run(tasks, check->options->workers);
  return summarise(check, tasks, sources);
}

int command_check(char **arguments) {
  g_auto(Options) options = {0};
  g_autofree char *standard = NULL;
  const GOptionEntry entries[] = {
      {"std", 0, 0, G_OPTION_ARG_STRING, &standard, "The C++ standard (default: c++17)", "NAME"},
      {0}};
  Usage usage = {.operands = "PATH...",
                 .summary = "Ports into a scratch folder, compiles for the GPUs of --arch with "
                            "$HIPCXX or hipcc,\nand gives each error at its CUDA line.",
                 .entries = entries,
                 .reads_sources = true};
  if (!options_parse(&options, arguments, usage))
    return EXIT_TROUBLE;
  if (g_strv_contains((const char *const *)options.operands, "-"))
    return complain("check takes files and folders, not standard input");
  // The files are compiled under the names that they have now, and as HIP.
  g_clear_pointer(&options.settings.renames, renames_free);
  g_clear_pointer(&options.settings.neutral, neutral_free);
  options.settings.line_directives = LINES_NUMBERED;
  compiler_disable_prevented_warnings(&options.settings);
  options.follow_includes = TRUE;
  g_autoptr(GError) error = NULL;
  g_autoptr(GPtrArray) compiler = compiler_find(&error);
  Job job;
  if (compiler && !options_plan(&options, NULL, &job))
    return EXIT_TROUBLE;
  g_autofree char *scratch = compiler ? scratch_new(&error) : NULL;
  if (!scratch)
    return complain("%s", error->message);
  g_autoptr(Overlay) overlay = overlay_new(scratch);
  g_autoptr(GArray) candidates = NEW_ARRAY(Candidate);
  g_array_set_clear_func(candidates, candidate_clear);
  g_autoptr(GHashTable) included = string_set_new(), names = string_set_new();
  Check check = {&options, standard ? standard : "c++17", overlay, {0}, candidates, included,
                 names};
  job.whole_results = job.lists_headers = true;
  job.in_order = take_result;
  job.context = &check;
  job_run(&job);
  ExitStatus status = compile_all(&check, compiler);
  scratch_remove(scratch);
  return status;
}
