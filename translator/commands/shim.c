// `cuport shim`: a header for AMD builds of sources that keep their CUDA names.
#include "writers/shim.h"
#include "commands/commands.h"
#include "options/options.h"

int command_shim(char **arguments) {
  g_auto(Options) options = {0};
  g_autofree char *output = NULL;
  gboolean forward = FALSE, check = FALSE, force = FALSE, switches = FALSE;
  const GOptionEntry entries[] = {
      {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output, "Write this header", "HEADER"},
      {"forward", 0, 0, G_OPTION_ARG_NONE, &forward,
       "Write cuda_runtime.h and the like beside it, for one -I", NULL},
      {"switch", 0, 0, G_OPTION_ARG_NONE, &switches,
       "Give Makefiles and CMake files a GPU_VENDOR switch that uses it", NULL},
      {"check", 0, 0, G_OPTION_ARG_NONE, &check, "Write nothing; fail if the header is behind",
       NULL},
      {"force", 0, 0, G_OPTION_ARG_NONE, &force, "Overwrite a shim that was edited by hand", NULL},
      {0}};
  Usage usage = {"PATH...", "Writes a header that maps the CUDA names in use to HIP.", entries,
                 true, "output"};
  if (!options_parse(&options, arguments, usage))
    return EXIT_TROUBLE;
  if (g_strcmp0(output, "-") == 0)
    g_clear_pointer(&output, g_free);
  if (!output && switches)
    return complain("--switch needs -o HEADER");
  forward |= switches;
  if (!output && (forward || check))
    return complain("--forward and --check need -o HEADER");
  if (output && (g_str_has_suffix(output, "/") || g_file_test(output, G_FILE_TEST_IS_DIR)))
    return complain("%s: is a folder; -o takes the header's name", output);
  if (forward && strpbrk(strrchr(output, '/') ? strrchr(output, '/') : output, "\"\\\r\n"))
    return complain("%s: no #include can name this header", output);
  g_clear_pointer(&options.settings.renames, renames_free);
  Job job;
  if (!options_plan(&options, NULL, &job))
    return EXIT_TROUBLE;
  Console console = console_start(job.plan->items->len);
  write_shim(&job,
             (ShimRequest){.output = output,
                           .forwards = forward,
                           .checks = check,
                           .forces = force,
                           .switches = switches},
             &console);
  return console_finish(&console, false);
}
