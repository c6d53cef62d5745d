// `cuport cc`: takes nvcc's command line, ports what it names into a cache, and runs the HIP
// compiler on that.
#include "cc/nvcc_answers.h"
#include "cc/steps.h"
#include "cc/toolkit.h"
#include "cc/variables.h"
#include "commands/commands.h"
#include "compiler/compiler.h"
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

// clang compiles the host code itself, so it needs what a wrapper such as mpicxx would have added.
static void add_flags_of_mpi(const NvccLine *line, Console *console) {
  g_autofree char *name = g_path_get_basename(line->host_compiler ? line->host_compiler : "");
  if (!g_str_has_prefix(name, "mpi"))
    return;
  g_autoptr(GPtrArray) command = words_new();
  words_add(command, line->host_compiler, "-show", NULL);
  g_autofree char *shown = command_output(command);
  g_auto(GStrv) words = NULL;
  if (!shown || !g_shell_parse_argv(shown, NULL, &words, NULL))
    return console_warning(console, "'%s -show' failed, so MPI's flags are missing",
                           line->host_compiler);
  for (char **word = words + 1; *word; word++)
    words_add(**word == '-' && strspn(*word + 1, "ID") ? line->compile : line->link, *word, NULL);
}

static int port_and_build(const NvccLine *line, const GPtrArray *compiler) {
  g_auto(GccLine) flags = gcc_line_read(line->compile);
  g_ptr_array_set_size(flags.sources, 0);
  words_extend(flags.sources, line->sources);
  PortRequest request = {
      .line = &flags, .gpus = line->gpus, .all_are_cuda = g_strcmp0(line->language, "hip") == 0};
  g_autoptr(Ported) ported = line->sources->len ? ported_new(request) : NULL;
  if (line->sources->len && !ported)
    return EXIT_TROUBLE;
  g_autoptr(GError) error = NULL;
  g_autofree char *scratch = scratch_new(&error);
  if (!scratch)
    return complain("%s", error->message);
  int status = steps_run(&(Build){line, compiler, flags.words, ported, scratch});
  scratch_remove(scratch);
  return status;
}

int command_cc(char **arguments) {
  g_unsetenv(BUILD_VARIABLE);
  if (g_strcmp0(arguments[1], "--make-toolkit") == 0)
    return make_toolkit(arguments + 2);
  g_autoptr(GError) error = NULL;
  g_auto(NvccLine) line = {0};
  g_autofree char *here = g_get_current_dir();
  g_auto(GStrv) words = with_environment(arguments + 1, &error);
  if (!words || !nvcc_line_read(&line, words, here, &error))
    return complain("%s", error->message);
  if (line.refusal)
    return nvcc_list_gpus(words) ? EXIT_DONE : (int)complain("%s", line.refusal);
  if (line.phase == ROLE_HELP)
    return fputs(help, stdout), EXIT_DONE;
  if (line.phase == ROLE_VERSION)
    return nvcc_print_version(), EXIT_DONE;
  if (line.verbose)
    nvcc_describe_toolkit(line.host_compiler);
  if (line.link->len == 0)
    return complain("cc needs a file to compile or link; see 'cuport cc --help'");
  Console console = {0};
  FOR_EACH_POINTER (const char, warning, line.warnings)
    console_warning(&console, "%s", warning);
  add_flags_of_mpi(&line, &console);
  g_autoptr(GPtrArray) compiler = compiler_find(&error);
  if (!compiler)
    return complain("%s", error->message);
  return port_and_build(&line, compiler);
}
