// `cuport port`: picks the writer that the operands and options call for.
#include "commands/commands.h"
#include "compiler/compiler.h"
#include "edits/unified.h"
#include "options/options.h"
#include "writers/prebuild.h"
#include "writers/writers.h"

static bool names_folder(const char *path) {
  return g_str_has_suffix(path, "/") || g_file_test(path, G_FILE_TEST_IS_DIR);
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

// The tables are built into the program, so that is an input too.
static ExitStatus port_single(const Options *options, Job *job, const char *output,
                              const char *depfile, Console *console) {
  g_autoptr(GPtrArray) inputs = words_new();
  words_add(inputs, g_array_index(job->plan->items, Item, 0).path, NULL);
  bool written = write_single(job, output, inputs, console);
  words_add_list(inputs, options->map_files);
  words_add(inputs, options->configuration, NULL);
  g_ptr_array_add(inputs, path_real("/proc/self/exe"));
  g_autoptr(GError) error = NULL;
  if (written && depfile && !depfile_write(depfile, output, inputs, &error))
    console_error(console, "%s", error->message);
  ExitStatus status = console_finish(console, false);
  if (written && output && status == EXIT_DONE)
    output_mark_fresh(output, inputs);
  else if (written && output)
    output_mark_stale(output);
  return status;
}

int command_port(char **arguments) {
  g_auto(Options) options = {0};
  g_autofree char *output = NULL, *only = NULL, *colour = NULL, *fail_on = NULL, *depfile = NULL;
  gboolean in_place = FALSE, diff = FALSE, force = FALSE, line_directives = FALSE;
  const GOptionEntry entries[] = {
      {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output, "Write a file, or a folder", "OUT"},
      {"in-place", 0, 0, G_OPTION_ARG_NONE, &in_place, "Rewrite the sources", NULL},
      {"diff", 0, 0, G_OPTION_ARG_NONE, &diff, "Print a patch", NULL},
      {"only", 0, 0, G_OPTION_ARG_STRING, &only, "Put only these classes of edit in the patch",
       "mechanical|adapted|review,..."},
      COLOUR_OPTION(&colour),
      FAIL_ON_OPTION(&fail_on),
      {"force", 0, 0, G_OPTION_ARG_NONE, &force, "Overwrite output that was edited by hand", NULL},
      {"depfile", 0, 0, G_OPTION_ARG_FILENAME, &depfile, "List for make what the output depends on",
       "FILE"},
      {"line-directives", 0, 0, G_OPTION_ARG_NONE, &line_directives,
       "Point compilers and debuggers at the CUDA source", NULL},
      {0}};
  Usage usage = {"PATH...", "Ports CUDA sources. One file goes to stdout; '-' reads stdin.",
                 entries, true, "output in-place diff"};
  if (!options_parse(&options, arguments, usage))
    return EXIT_TROUBLE;
  if (g_strcmp0(output, "-") == 0)
    g_clear_pointer(&output, g_free);
  if ((output != NULL) + in_place + diff > 1)
    return complain("-o, --in-place and --diff exclude each other");
  if (only && !diff)
    return complain("--only needs --diff");
  g_autoptr(GError) error = NULL;
  PatchStyle style;
  if (!choose_classes(only, &style.classes, &error) ||
      !colour_choose(colour, &style.coloured, &error) || !fail_on_check(fail_on, &error))
    return complain("%s", error->message);
  bool to_folder = in_place || diff || (output && names_folder(output));
  if (g_strv_contains((const char *const *)options.operands, "-") &&
      (to_folder || options.operands[1] || options.follow_includes))
    return complain("standard input is ported alone, to stdout or to a file");
  if (line_directives && (in_place || diff))
    return complain("--line-directives needs the CUDA source to stay, so not --in-place or --diff");
  options.settings.line_directives = line_directives ? LINES_NAMED : LINES_NONE;
  Job job;
  if (!options_plan(&options, output, &job))
    return EXIT_TROUBLE;
  bool is_single = !to_folder && !job.plan->has_folder && !options.operands[1] &&
                   !options.follow_includes && job.plan->items->len == 1;
  if (!is_single && !output && !to_folder)
    return complain("a folder, or several files, need -o FOLDER, --in-place or --diff");
  if (depfile && (!is_single || !output || g_str_equal(*options.operands, "-")))
    return complain("--depfile needs one source file, and -o FILE");
  g_autofree char *folder = output && is_single ? g_path_get_dirname(output) : g_strdup(output);
  if (!options_survey(&options, &job, (Destination){folder, !is_single, in_place || diff}))
    return EXIT_TROUBLE;
  Console console = console_start(job.plan->items->len);
  console.fail_on = fail_on;
  if (is_single)
    return port_single(&options, &job, output, depfile, &console);
  if (diff)
    write_patch(&job, style, &console);
  else if (in_place)
    write_in_place(&job, force, &console);
  else
    write_tree(&job, output, force, &console);
  return console_finish(&console, console.done > 0);
}
