// `cuport cc`: takes nvcc's command line, ports what it names into a cache, and runs the HIP
// compiler on that.
#include "cc/overlay.h"
#include "cc/steps.h"
#include "cc/toolkit.h"
#include "commands/commands.h"
#include "compiler/compiler.h"
#include "config.h"
#include "files/read.h"
#include "options/options.h"
#include "writers/console.h"

#include <stdio.h>

static const char help[] =
    "Usage:\n  cuport cc NVCC-ARGUMENTS...\n  cuport cc --make-toolkit FOLDER PATH...\n\n"
    "Stands in for nvcc: ports the sources into a cache, and runs the HIP compiler.\n\n"
    "Options, besides nvcc's:\n"
    "  --make-toolkit      Write a stand-in toolkit for the sources, for their host compilers\n"
    "  --dryrun            Print the commands, and run none\n"
    "  --version           Print the CUDA release that ported code is compiled as\n\n"
    "Environment:\n"
    "  HIPCXX              The HIP compiler (default: hipcc)\n"
    "  CUPORT_ARCH         The GPUs, such as gfx90a,gfx942 (default: the compiler's choice)\n"
    "  CUPORT_OPTIONS      Options of 'cuport port', such as --map FILE\n"
    "  CUPORT_CACHE        Where ported files go (default: ~/.cache/cuport)\n";

// Build scripts read the release from the last line.
static const char version[] = "nvcc: cuport " VERSION ", standing in for nvcc with a HIP compiler\n"
                              "Cuda compilation tools, release 13.0, V13.0.0\n";

typedef struct {
  Overlay *overlay;
  Console console;
  guint source_count;
  GHashTable *reached; // the real paths of the headers that the sources do include
  bool quiet;
} Run;

static void drop_warnings(GArray *findings) {
  for (guint i = findings->len; i-- > 0;)
    if (g_array_index(findings, Finding, i).severity == SEVERITY_WARNING)
      g_array_remove_index(findings, i);
}

// The sources come first. A header that they only may include is ported in silence.
static void take_result(const Item *item, Result *result, void *context) {
  Run *run = context;
  bool is_source = run->console.done < run->source_count;
  if (is_source)
    FOR_EACH_POINTER (const char, header, result->headers)
      g_hash_table_add(run->reached, g_strdup(header));
  if (run->quiet)
    drop_warnings(result->findings);
  if (is_source || g_hash_table_contains(run->reached, item->absolute))
    console_result(&run->console, item, result);
  g_autoptr(GError) error = NULL;
  if (!overlay_put(run->overlay, item, result, &error))
    console_error(&run->console, "%s", error->message);
}

static void add_each(GPtrArray *words, const char *option, const GPtrArray *values) {
  FOR_EACH_POINTER (const char, value, values)
    words_add(words, option, value, NULL);
}

static bool read_options(Options *options, const NvccLine *line) {
  g_autoptr(GPtrArray) words = words_new();
  words_add(words, "-j1", NULL);
  add_each(words, "-I", line->include_folders);
  add_each(words, "-D", line->defines);
  add_each(words, "--arch", line->gpus);
  if (line->gpus->len == 0 && g_getenv("CUPORT_ARCH"))
    words_add(words, "--arch", g_getenv("CUPORT_ARCH"), NULL);
  words_add(words, "--", NULL);
  words_extend(words, line->sources);
  options->settings.line_directives = LINES_NUMBERED;
  return options_for_stand_in(options, "cc", words);
}

static void reach_each(Overlay *overlay, const NvccLine *line, const GPtrArray *paths) {
  FOR_EACH_POINTER (const char, path, paths)
    overlay_reach(overlay, path, line->include_folders, line->defines);
}

static char *cache_folder(void) {
  const char *given = g_getenv("CUPORT_CACHE");
  return given && *given ? g_build_filename(given, "cc", NULL)
                         : g_build_filename(g_get_user_cache_dir(), "cuport", "cc", NULL);
}

// What cannot be ported is named here, and then it is for the compiler to refuse.
static bool port_sources(const NvccLine *line, GPtrArray *overlay_flags) {
  g_auto(Options) options = {0};
  Job job;
  if (!read_options(&options, line) || !options_plan(&options, NULL, &job))
    return false;
  // A source whose content is given counts as CUDA whatever its suffix.
  FOR_EACH (Item, item, options.plan->items)
    if (g_strcmp0(line->language, "hip") == 0)
      item->content = read_file(item->path, NULL);
  g_autofree char *cache = cache_folder();
  g_autoptr(Overlay) overlay = overlay_new(cache);
  reach_each(overlay, line, line->preincludes);
  g_autoptr(GHashTable) reached = overlay_files(overlay);
  reach_each(overlay, line, line->sources);
  g_autoptr(GHashTable) files = overlay_files(overlay);
  Run run = {overlay, {0}, options.plan->items->len, reached, words_hold(line->compile, "-w")};
  plan_add_headers(options.plan, files, options.excludes);
  job.whole_results = true;
  job.in_order = take_result;
  job.context = &run;
  job_run(&job);
  g_autoptr(GError) error = NULL;
  if (!overlay_finish(overlay, overlay_flags, &error))
    console_error(&run.console, "%s", error->message);
  return run.console.status != EXIT_TROUBLE;
}

static int make_toolkit(char **arguments) {
  g_auto(Options) options = {0};
  g_autoptr(GPtrArray) words = words_new();
  if (!arguments[0] || !arguments[1])
    return complain("--make-toolkit needs a folder to write, and then the sources");
  words_add_list(words, arguments + 1);
  Job job;
  if (!options_for_stand_in(&options, "cc", words) || !options_plan(&options, arguments[0], &job))
    return EXIT_TROUBLE;
  Console console = {0};
  toolkit_write(&job, arguments[0], &console);
  return console.status;
}

static GStrv with_environment(char *const *arguments, GError **error) {
  g_autoptr(GPtrArray) words = words_new();
  if (!words_add_variable(words, "NVCC_PREPEND_FLAGS", error))
    return NULL;
  words_add_list(words, arguments);
  return words_add_variable(words, "NVCC_APPEND_FLAGS", error) ? words_to_strv(words) : NULL;
}

int command_cc(char **arguments) {
  if (g_strcmp0(arguments[1], "--make-toolkit") == 0)
    return make_toolkit(arguments + 2);
  g_autoptr(GError) error = NULL;
  g_auto(NvccLine) line = {0};
  g_autofree char *here = g_get_current_dir();
  g_auto(GStrv) words = with_environment(arguments + 1, &error);
  if (!words || !nvcc_line_read(&line, words, here, &error))
    return complain("%s", error->message);
  if (line.refusal)
    return complain("%s", line.refusal);
  if (line.phase == ROLE_HELP || line.phase == ROLE_VERSION)
    return fputs(line.phase == ROLE_HELP ? help : version, stdout), EXIT_DONE;
  if (line.link->len == 0)
    return complain("cc needs a file to compile or link; see 'cuport cc --help'");
  Console console = {0};
  FOR_EACH_POINTER (const char, warning, line.warnings)
    console_warning(&console, "%s", warning);
  g_autoptr(GPtrArray) compiler = compiler_find(&error), overlay_flags = words_new();
  if (!compiler)
    return complain("%s", error->message);
  if (line.sources->len && !port_sources(&line, overlay_flags))
    return EXIT_TROUBLE;
  g_autofree char *runtime = runtime_include_folder();
  return steps_run(&(Build){&line, compiler, overlay_flags, runtime});
}
