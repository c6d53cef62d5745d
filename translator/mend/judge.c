#include "mend/judge.h"

#include "compiler/compiler.h"
#include "files/write.h"
#include "mend/linking.h"
#include "mend/preambles.h"

#include <sys/wait.h>

// One pass over a translation unit.
typedef struct {
  Compilation *compilation;
  Pass pass;
  GPtrArray *dialect;
  Run *run;
} Reading;

static void reading_clear(void *data) {
  Reading *reading = data;
  g_ptr_array_unref(reading->dialect);
  run_free(reading->run);
}

// Inline assembly and the size of shared memory are checked only as code is made, and only in what
// the optimiser leaves. `gpu` is NULL for the host's pass.
static GPtrArray *dialect_for(const Judge *judge, const Compilation *compilation, const char *gpu) {
  g_autofree char *runtime = runtime_include_folder();
  GPtrArray *command = words_new();
  words_extend(command, judge->toolchain->command);
  compilation_add_flags(compilation, compilation->dialect, command);
  if (g_str_equal(compilation->language, "hip")) {
    g_ptr_array_add(command,
                    g_strconcat("--offload-arch=", gpu ? gpu : *judge->toolchain->gpus, NULL));
    words_add(command, gpu ? "--cuda-device-only" : "--cuda-host-only", NULL);
  }
  words_add(command, "-O1", "-g0", "-w", "-ferror-limit=0", "-fno-spell-checking",
            "-fmacro-backtrace-limit=0", "-ftemplate-backtrace-limit=0", "-fno-caret-diagnostics",
            "-fno-color-diagnostics", "-fno-crash-diagnostics", NULL);
  compiler_add_language(command, compilation->language, runtime);
  return command;
}

// The driver wants a file that exists, which standard input is not.
static const char *input_of(const Draft *draft) {
  return g_file_test(draft->path, G_FILE_TEST_EXISTS) ? draft->item->absolute : draft->copy;
}

static void add_reading(const Judge *judge, GArray *readings, Compilation *compilation,
                        const char *gpu) {
  const Draft *draft = compilation->draft;
  Reading reading = {compilation, gpu ? PASS_DEVICE : PASS_HOST,
                     dialect_for(judge, compilation, gpu), NULL};
  GPtrArray *command = words_new();
  words_extend(command, reading.dialect);
  compilation_add_flags(compilation, compilation->own_flags, command);
  if (input_of(draft) == draft->copy) {
    words_add(command, "-iquote", ".", NULL);
    g_hash_table_insert(judge->drafts->by_path, g_strdup(draft->copy), compilation->draft);
  }
  words_add(command, input_of(draft), gpu ? "-c" : "-fsyntax-only", NULL);
  if (gpu)
    words_add(command, "--no-gpu-bundle-output", "-o", "/dev/null", NULL);
  g_autoptr(GPtrArray) contents = words_new();
  g_ptr_array_add(contents, g_get_current_dir());
  words_add(contents, draft->digest, NULL);
  FOR_EACH_POINTER (const char, path, draft->port->headers) {
    const Draft *header = drafts_find(judge->drafts, path);
    words_add(contents, path, header ? header->digest : NULL, NULL);
  }
  reading.run = run_new(judge, command, contents);
  g_array_append_val(readings, reading);
}

// clang knows a file by its inode, so this holds however an #include spells the path.
static void add_remapping(GString *flags, const Draft *draft) {
  if (!draft->copy || input_of(draft) == draft->copy)
    return;
  g_autofree char *pair = g_strconcat(draft->path, ";", draft->copy, NULL);
  g_string_append(flags, "-Xclang -remap-file -Xclang ");
  for (const char *at = pair; *at; at++)
    g_string_append_printf(flags, g_ascii_isalnum(*at) ? "%c" : "\\%c", *at);
  g_string_append_c(flags, '\n');
}

// Every header is offered, since a macro may name one that the port did not see included.
static bool show_drafts(const Judge *judge, const Reading *reading, GError **error) {
  GString *flags = g_string_new("");
  FOR_EACH_POINTER (const Draft, draft, judge->drafts->all)
    if (draft == reading->compilation->draft || !draft->is_compiled || draft->is_included) {
      if (draft->copy && strchr(draft->path, ';'))
        return g_string_free(flags, TRUE),
               fail(error, "%s: clang cannot be given a port under a path that holds ';'",
                    draft->item->path);
      add_remapping(flags, draft);
    }
  g_autoptr(GBytes) bytes = g_string_free_to_bytes(flags);
  char *response = g_strconcat("@", reading->run->made, ".flags", NULL);
  g_ptr_array_add(reading->run->process.command, response);
  return write_file(response + 1, bytes, 0600, error);
}

static bool run_uncached(const Judge *judge, const GArray *readings, GPtrArray **preambles,
                         GError **error) {
  g_autoptr(GArray) requests = NEW_ARRAY(PreambleRequest);
  g_autoptr(GPtrArray) due = g_ptr_array_new();
  FOR_EACH (const Reading, reading, readings) {
    if (reading->run->inputs)
      continue;
    PreambleRequest request = {reading->run, reading->compilation, reading->dialect};
    if (g_str_equal(reading->compilation->language, "hip"))
      g_array_append_val(requests, request);
    run_prepare(reading->run);
    if (!show_drafts(judge, reading, error))
      return false;
    g_ptr_array_add(due, reading->run);
  }
  return (*preambles = preambles_provide(judge, requests, error)) &&
         pool_run(due, judge->workers, judge->quiet ? NULL : "compiling", error);
}

static char *failure_of(const Process *process, const char *log) {
  if (process->timed_out)
    return g_strdup_printf("it takes more than %d seconds, which is the limit",
                           LIMIT_COMPILER_SECONDS);
  const char *complaint = strcasestr(log, "error");
  if (WIFSIGNALED(process->status) || !complaint)
    return g_strdup_printf("it crashed, or is past the limit of %d MB of memory",
                           LIMIT_COMPILER_MEGABYTES);
  return g_strndup(complaint, strcspn(complaint, "\n"));
}

static bool take_verdict(const Judge *judge, const Reading *reading, GError **error) {
  Compilation *compilation = reading->compilation;
  Run *run = reading->run;
  const Process *process = &run->process;
  bool is_new = !run->inputs;
  const char *base = is_new ? run->made : run->entry;
  g_autofree char *log = run_product(base, ".log"), *diagnostics = g_strconcat(base, ".dia", NULL);
  bool has_read = !is_new || run_collect_inputs(run, input_of(compilation->draft));
  if ((!has_read && WIFEXITED(process->status)) || strstr(log, "hip/hip_runtime.h' file not found"))
    return fail(error,
                "%s cannot compile HIP; is ROCm installed, and $ROCM_PATH right? It said: %s",
                (char *)process->command->pdata[0], g_strstrip(log));
  if (has_read)
    FOR_EACH_POINTER (const char, input, run->inputs) {
      Draft *draft = drafts_find(judge->drafts, input);
      if (draft && !g_ptr_array_find(compilation->read, draft, NULL))
        g_ptr_array_add(compilation->read, draft);
    }
  errors_load(compilation->errors, judge->drafts, compilation->draft, reading->pass, diagnostics);
  bool is_unlinked = link_errors_read(judge->drafts, compilation, log);
  bool has_verdict = has_read && WIFEXITED(process->status) &&
                     (process->status == 0 || compilation->errors->len || is_unlinked);
  if (!has_verdict && !compilation->failure)
    compilation->failure = failure_of(process, log);
  // A header that is missing now may be there next time.
  return !is_new || !compilation_is_judged(compilation) ||
         cache_store(judge->cache, run->entry, run->made, (const char *[]){".dia", ".log", NULL},
                     run->inputs, error);
}

bool judge_all(const Judge *judge, const GPtrArray *compilations, GError **error) {
  g_autoptr(GArray) readings = NEW_ARRAY(Reading);
  g_array_set_clear_func(readings, reading_clear);
  FOR_EACH_POINTER (Compilation, compilation, compilations) {
    if (!compilation->is_stale)
      continue;
    g_ptr_array_set_size(compilation->errors, 0);
    g_ptr_array_set_size(compilation->read, 0);
    g_clear_pointer(&compilation->failure, g_free);
    add_reading(judge, readings, compilation, NULL);
    if (g_str_equal(compilation->language, "hip"))
      for (char **gpu = judge->toolchain->gpus; *gpu; gpu++)
        add_reading(judge, readings, compilation, *gpu);
  }
  g_autoptr(GPtrArray) preambles = NULL;
  if (!run_uncached(judge, readings, &preambles, error))
    return false;
  FOR_EACH (const Reading, reading, readings)
    if (!take_verdict(judge, reading, error))
      return false;
  FOR_EACH_POINTER (Compilation, compilation, compilations) {
    if (compilation->is_stale)
      link_errors_foresee(judge->drafts, compilation);
    compilation->is_stale = false;
  }
  return !compilations_switch_optional_macros(compilations) ||
         judge_all(judge, compilations, error);
}
