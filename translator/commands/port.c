// `cuport port`: picks the writer that the operands and options call for.
#include "commands/commands.h"
#include "commands/options.h"
#include "writers/writers.h"

static bool names_folder(const char *path) {
  return g_str_has_suffix(path, "/") || g_file_test(path, G_FILE_TEST_IS_DIR);
}

int command_port(char **arguments) {
  g_auto(Options) options = {0};
  g_autofree char *output = NULL;
  gboolean in_place = FALSE, force = FALSE;
  const GOptionEntry entries[] = {
      {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output, "Write a file, or a folder", "OUT"},
      {"in-place", 0, 0, G_OPTION_ARG_NONE, &in_place, "Rewrite the sources", NULL},
      {"force", 0, 0, G_OPTION_ARG_NONE, &force, "Overwrite output that was edited by hand", NULL},
      {0}};
  Usage usage = {"PATH...", "Ports CUDA sources. One file goes to stdout; '-' reads stdin.",
                 entries, true, "output in-place"};
  if (!options_parse(&options, arguments, usage))
    return EXIT_TROUBLE;
  if (g_strcmp0(output, "-") == 0)
    g_clear_pointer(&output, g_free);
  if (output && in_place)
    return complain("-o and --in-place exclude each other");
  bool to_folder = in_place || (output && names_folder(output));
  if (g_strv_contains((const char *const *)options.operands, "-") &&
      (to_folder || options.operands[1] || options.follow_includes))
    return complain("standard input is ported alone, to stdout or to a file");
  Job job;
  if (!options_plan(&options, output, &job))
    return EXIT_TROUBLE;
  bool is_single = !to_folder && !job.plan->has_folder && !options.operands[1] &&
                   !options.follow_includes && job.plan->items->len == 1;
  if (!is_single && !output && !in_place)
    return complain("a folder, or several files, need -o FOLDER or --in-place");
  g_autofree char *folder = output && is_single ? g_path_get_dirname(output) : g_strdup(output);
  if (!options_survey(&options, &job, (Destination){folder, !is_single, in_place}))
    return EXIT_TROUBLE;
  Console console = console_start(job.plan->items->len);
  if (is_single)
    write_single(&job, output, &console);
  else if (in_place)
    write_in_place(&job, force, &console);
  else
    write_tree(&job, output, force, &console);
  return console_finish(&console, !is_single && console.done > 0);
}
