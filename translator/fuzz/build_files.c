// Build files: their port, and the flags that --mend reads from them.
#include "build_files/build_files.h"
#include "fuzz/targets.h"
#include "mend/build_flags.h"

static void port_as(const char *name, GBytes *input) {
  input_save(input, name);
  const Options *options = input_options(input);
  const char *shim = g_bytes_get_size(input) % 7 ? NULL : "amd/shim.h";
  g_autoptr(Result) result = port_build_request(
      (BuildFileRequest){name, options->table, &options->settings, "", shim, NULL});
  check_result(result);
}

// The patterns are compiled at each call, so only inputs of some sizes go through them.
static void read_flags(GBytes *input) {
  if (g_bytes_get_size(input) % 5)
    return;
  g_autofree char *here = path_real("."), *source = g_build_filename(here, "main.cu", NULL);
  g_auto(BuildFlags) flags = build_flags_for(source, here, false);
  g_assert(flags.standard >= 17);
}

void fuzz_cmake(GBytes *input) {
  port_as("CMakeLists.txt", input);
  read_flags(input);
}

void fuzz_makefile(GBytes *input) {
  port_as(g_bytes_get_size(input) % 3 ? "Makefile" : "Makefile.am", input);
  read_flags(input);
}

void fuzz_autoconf(GBytes *input) { port_as("configure.ac", input); }
void fuzz_python(GBytes *input) { port_as("setup.py", input); }
