// `cuport port`: picks the writer that the operands and options call for.
#include "commands/commands.h"
#include "compiler/compiler.h"
#include "edits/unified.h"
#include "options/inputs.h"
#include "writers/prebuild.h"
#include "writers/summary.h"
#include "writers/writers.h"

#include <stdio.h>
#include <unistd.h>

typedef struct {
  char *output, *only, *colour, *fail_on, *depfile;
  gboolean in_place, diff, force, line_directives;
  PatchStyle style;
} Request;

static void request_clear(Request *request) {
  g_free(request->output);
  g_free(request->only);
  g_free(request->colour);
  g_free(request->fail_on);
  g_free(request->depfile);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Request, request_clear)

static bool goes_to_folder(const Request *request) {
  const char *path = request->output;
  return request->in_place || request->diff ||
         (path && (g_str_has_suffix(path, "/") || g_file_test(path, G_FILE_TEST_IS_DIR)));
}

static bool choose_classes(const char *only, Classes *classes, GError **error) {
  g_auto(GStrv) names = g_strsplit(only ? only : "", ",", -1);
  *classes = *names ? 0 : ALL_CLASSES;
  for (char **name = names; *name; name++) {
    int index = 0;
    while (index < CLASS_COUNT && !g_str_equal(*name, class_names[index]))
      index++;
    if (index == CLASS_COUNT)
      return fail(error, "--only takes mechanical, adapted or review, not '%s'", *name);
    *classes |= 1 << index;
  }
  return true;
}

static bool check_request(Request *request, const Options *options, GError **error) {
  if (g_strcmp0(request->output, "-") == 0)
    g_clear_pointer(&request->output, g_free);
  if ((request->output != NULL) + request->in_place + request->diff > 1)
    return fail(error, "-o, --in-place and --diff exclude each other");
  if (request->only && !request->diff)
    return fail(error, "--only needs --diff");
  if (g_strv_contains((const char *const *)options->operands, "-") &&
      (goes_to_folder(request) || options->operands[1] || options->follow_includes))
    return fail(error, "standard input is ported alone, to stdout or to a file");
  if (request->line_directives && (request->in_place || request->diff))
    return fail(error,
                "--line-directives needs the CUDA source to stay, so not --in-place or --diff");
  return choose_classes(request->only, &request->style.classes, error) &&
         colour_choose(request->colour, &request->style.coloured, error) &&
         fail_on_check(request->fail_on, error);
}

static bool check_destination(const Request *request, const Options *options, bool is_single,
                              GError **error) {
  if (!is_single && !request->output && !goes_to_folder(request))
    return fail(error, "a folder, or several files, need -o FOLDER, --in-place or --diff");
  if (request->depfile && (!is_single || !request->output || g_str_equal(*options->operands, "-")))
    return fail(error, "--depfile needs one source file, and -o FILE");
  return !request->depfile || depfile_check(request->depfile, request->output, error);
}

// The tables are built into the program, so that is an input too.
static ExitStatus port_single(const Options *options, Job *job, const Request *request,
                              Console *console) {
  const char *output = request->output;
  g_autoptr(GPtrArray) inputs = words_new();
  words_add(inputs, g_array_index(job->plan->items, Item, 0).path, NULL);
  bool written = write_single(job, output, request->force, inputs, console);
  words_add_list(inputs, options->map_files);
  words_add(inputs, options->configuration, NULL);
  g_ptr_array_add(inputs, path_real("/proc/self/exe"));
  g_autoptr(GError) error = NULL;
  if (written && request->depfile && !depfile_write(request->depfile, output, inputs, &error))
    console_error(console, "%s", error->message);
  ExitStatus status = console_finish(console, false);
  if (written && output && status == EXIT_DONE)
    output_mark_fresh(output, inputs);
  else if (written && output)
    output_mark_stale(output);
  return status;
}

static ExitStatus port_several(Job *job, const Request *request, OutFolder *home,
                               Console *console) {
  console_sum_up(console);
  if (request->diff)
    write_patch(job, request->style, console);
  else if (request->in_place)
    write_in_place(job, home, request->force, console);
  else
    write_tree(job, request->output, request->force, console);
  return console_finish(console, console->done > 0);
}

// Renames in place are not to be repeated, so the tree is then only checked.
static void offer_mend(char **arguments, const Plan *renamed) {
  g_autofree char *command =
      command_with_mend(renamed ? (char *[]){"scan", renamed->root, NULL} : arguments, "");
  fprintf(stderr, "cuport: nothing was compiled; " MEND_OFFER "%s\n", command);
}

static ExitStatus port(Options *options, const Request *request, char **arguments) {
  g_autoptr(GError) error = NULL;
  g_autoptr(OutFolder) home = NULL;
  if (request->in_place && options->settings.renames &&
      !in_place_take_turn(options->operands, request->force, &home, &error))
    return complain("%s", error->message);
  Job job;
  if (!options_plan(options, request->output, &job))
    return EXIT_TROUBLE;
  if (home)
    journal_adopt(options->plan, out_folder_path(home));
  options_guard_inputs(options);
  options_check_excludes(options, NULL);
  bool is_single = !goes_to_folder(request) && !job.plan->has_folder && !options->operands[1] &&
                   !options->follow_includes && job.plan->items->len == 1;
  if (!check_destination(request, options, is_single, &error))
    return complain("%s", error->message);
  const char *output = request->output;
  g_autofree char *folder = output && is_single ? g_path_get_dirname(output) : g_strdup(output);
  Destination destination = {folder, !is_single, request->in_place || request->diff};
  if (!options_survey(options, &job, destination) || !options_mend(options, &job))
    return EXIT_TROUBLE;
  Console console = console_start(job.plan->items->len);
  console.fail_on = request->fail_on;
  ExitStatus status = is_single ? port_single(options, &job, request, &console)
                                : port_several(&job, request, home, &console);
  // One file is often a step of a build, which goes on to compile it.
  bool is_watched = !is_single || (isatty(STDERR_FILENO) && !g_getenv("MAKELEVEL"));
  if (!options->settings.mends && status != EXIT_TROUBLE && is_watched)
    offer_mend(arguments, home ? job.plan : NULL);
  return status;
}

int command_port(char **arguments) {
  g_auto(Options) options = {0};
  g_auto(Request) request = {0};
  const GOptionEntry entries[] = {
      {"output", 'o', 0, G_OPTION_ARG_FILENAME, &request.output, "Write a file, or a folder",
       "OUT"},
      {"in-place", 0, 0, G_OPTION_ARG_NONE, &request.in_place, "Rewrite the sources", NULL},
      {"diff", 0, 0, G_OPTION_ARG_NONE, &request.diff, "Print a patch", NULL},
      {"only", 0, 0, G_OPTION_ARG_STRING, &request.only,
       "Put only these classes of edit in the patch", "mechanical|adapted|review,..."},
      COLOUR_OPTION(&request.colour),
      FAIL_ON_OPTION(&request.fail_on),
      {"force", 0, 0, G_OPTION_ARG_NONE, &request.force, "Overwrite output that was edited by hand",
       NULL},
      {"depfile", 0, 0, G_OPTION_ARG_FILENAME, &request.depfile,
       "List for make what the output depends on", "FILE"},
      {"line-directives", 0, 0, G_OPTION_ARG_NONE, &request.line_directives,
       "Point compilers and debuggers at the CUDA source", NULL},
      {0}};
  Usage usage = {"PATH...", "Ports CUDA sources. One file goes to stdout; '-' reads stdin.",
                 entries, true, "output in-place diff"};
  if (!options_parse(&options, arguments, usage))
    return EXIT_TROUBLE;
  g_autoptr(GError) error = NULL;
  if (!check_request(&request, &options, &error))
    return complain("%s", error->message);
  options.settings.line_directives = request.line_directives ? LINES_NAMED : LINES_NONE;
  return port(&options, &request, arguments);
}
