// The configuration file, and the checks of the options that it sets.
#include "fuzz/targets.h"

void fuzz_configuration(GBytes *input) {
  g_auto(Options) options = {0};
  g_autofree char *output = NULL;
  gboolean in_place = FALSE;
  int count = 0;
  const GOptionEntry own[] = {{"output", 0, 0, G_OPTION_ARG_FILENAME, &output, NULL, "OUT"},
                              {"in-place", 0, 0, G_OPTION_ARG_NONE, &in_place, NULL, NULL},
                              {"count", 0, 0, G_OPTION_ARG_INT, &count, NULL, "N"},
                              {0}};
  input_save(input, "cuport.conf");
  // With an operand, the file's own paths and destinations must give way.
  char *operand = g_bytes_get_size(input) % 2 ? "input.cu" : NULL;
  if (!options_parse(&options, (char *[]){"port", "--config", "cuport.conf", operand, NULL},
                     (Usage){"PATH...", NULL, own, true, "output in-place"}))
    return;
  g_assert(options.workers > 0 && count >= 0 && options.operands[0]);
  g_assert(!operand || (!output && !in_place && !options.operands[1]));
}
