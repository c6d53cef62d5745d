// `cuport cflags`: what a compiler needs for ported code.
#include "base/dialect_flags.h"
#include "commands/commands.h"
#include "compiler/compiler.h"

#include <stdio.h>

int command_cflags(char **arguments) {
  if (arguments[1] && in_list(arguments[1], "-h --help")) {
    puts("Usage:\n  cuport cflags [--hip | --nvcc]\n\n"
         "Prints the compiler flags that ported code needs. GCC and clang both take them.\n\n"
         "  --hip   For HIP compiles: also keeps clang from deleting code that nvcc keeps\n"
         "  --nvcc  For nvcc, which needs and takes only the runtime's folder");
    return EXIT_DONE;
  }
  bool for_nvcc = g_strcmp0(arguments[1], "--nvcc") == 0;
  bool for_hip = g_strcmp0(arguments[1], "--hip") == 0;
  if (arguments[for_nvcc || for_hip ? 2 : 1])
    return complain("cflags takes no argument but one of --hip and --nvcc");
  g_autofree char *folder = runtime_include_folder();
  g_autofree char *part = g_build_filename(folder, "cuport", "version.h", NULL);
  if (!g_file_test(part, G_FILE_TEST_EXISTS))
    return complain("%s: is missing; install cuport with 'meson install'", part);
  g_autofree char *quoted = g_shell_quote(folder);
  printf("-I%s%s%s\n", strpbrk(folder, " \t\n\"'\\$`&;|<>()*?[]#") ? quoted : folder,
         for_nvcc ? "" : " " DIALECT_FLAGS, for_hip ? " " LENIENCY_FLAGS : "");
  return EXIT_DONE;
}
