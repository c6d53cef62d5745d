// nvcc's command line, with a word on each line of the input, up to the commands that would run.
#include "cc/steps.h"
#include "compiler/compiler.h"
#include "fuzz/targets.h"

static void run_dry(char *const *words) {
  g_auto(NvccLine) line = {0};
  g_autoptr(GError) error = NULL;
  g_autofree char *here = g_get_current_dir();
  bool is_read = nvcc_line_read(&line, words, here, &error);
  g_assert(is_read == !error);
  if (!is_read)
    return;
  g_autoptr(GPtrArray) compiler = words_new(), overlay_flags = words_new();
  words_add(compiler, "false", NULL);
  line.dry_run = true;
  steps_run(&(Build){&line, compiler, overlay_flags, here});
}

void fuzz_nvcc(GBytes *input) {
  g_autofree char *text = input_text(input);
  g_auto(GStrv) words = g_strsplit(text, "\n", -1);
  input_save(input, "options");
  run_dry(words);
  run_dry((char *[]){"--options-file", "options", NULL});
}
