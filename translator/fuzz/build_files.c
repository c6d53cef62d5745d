// Makefiles and CMake files.
#include "build_files/build_files.h"
#include "fuzz/targets.h"

static void port_as(const char *name, GBytes *input) {
  input_save(input, name);
  const Options *options = input_options(input);
  g_autoptr(Result) result =
      port_build_request((BuildFileRequest){name, options->table, &options->settings, "", NULL});
  check_result(result);
}

void fuzz_cmake(GBytes *input) { port_as("CMakeLists.txt", input); }
void fuzz_makefile(GBytes *input) { port_as("Makefile", input); }
