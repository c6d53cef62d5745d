// Stands in for libFuzzer in an ordinary build: runs the target on each file that is named.
#include "files/read.h"
#include "fuzz/targets.h"

int main(int count, char **paths) {
  for (int i = 1; i < count; i++) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) input = read_file(paths[i], &error);
    if (!input)
      return complain("%s", error->message);
    LLVMFuzzerTestOneInput(g_bytes_get_data(input, NULL), g_bytes_get_size(input));
  }
  return EXIT_DONE;
}
