// Picks the subcommand.
#include "commands/commands.h"
#include "config.h"

#include <errno.h>
#include <locale.h>
#include <signal.h>
#include <stdio.h>

static const struct {
  const char *name;
  int (*run)(char **arguments);
  const char *summary;
} commands[] = {
#define AS_ENTRY(name, summary) {#name, command_##name, summary},
    COMMANDS(AS_ENTRY)};

static void print_usage(FILE *stream) {
  fputs("Usage: cuport COMMAND [OPTION...]\n\nPorts CUDA source to HIP.\n\n", stream);
  for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
    fprintf(stream, "  %-9s%s\n", commands[i].name, commands[i].summary);
  fputs("\n'cuport COMMAND --help' lists a command's options.\n", stream);
}

static int run(char **arguments) {
  if (!*arguments) {
    print_usage(stderr);
    return EXIT_TROUBLE;
  }
  for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
    if (g_str_equal(*arguments, commands[i].name))
      return commands[i].run(arguments);
  if (g_str_equal(*arguments, "--version"))
    puts("cuport " VERSION);
  else if (in_list(*arguments, "--help -h help"))
    print_usage(stdout);
  else
    return complain("unknown command '%s'; see 'cuport --help'", *arguments);
  return EXIT_DONE;
}

// Through a link, it stands in for the program that the link is named after.
static int run_as_named(char **arguments) {
  g_autofree char *name = g_path_get_basename(*arguments);
  if (g_str_equal(name, "nvcc"))
    return command_cc(arguments);
  if (g_str_equal(name, "hipify-perl"))
    return command_hipify(arguments);
  return run(arguments + 1);
}

int main(G_GNUC_UNUSED int count, char **arguments) {
  setlocale(LC_CTYPE, "");
  // Past a file size limit a write then fails, and is reported like a full disk.
  signal(SIGXFSZ, SIG_IGN);
  int status = run_as_named(arguments);
  if (fflush(stdout) != 0)
    status = complain("cannot write: %s", g_strerror(errno));
  // LLVM's destructors take a tenth of a small port's time.
  if (!IS_INSTRUMENTED)
    _Exit(status);
  return status;
}
