// What a build hands to cuport: command lines, with a word on each line of the input, a compilation
// database, and archives. They are only read, so nothing that an input names is run or written.
#include "cc/archive.h"
#include "cc/gcc_line.h"
#include "cc/link_inputs.h"
#include "fuzz/targets.h"
#include "nvcc/compile_commands.h"
#include "nvcc/nvcc_line.h"

static void read_nvcc_line(char *const *words) {
  g_auto(NvccLine) line = {0};
  g_autoptr(GError) error = NULL;
  g_autofree char *here = g_get_current_dir();
  bool is_read = nvcc_line_read(&line, words, here, &error);
  g_assert(is_read == !error);
}

void fuzz_nvcc(GBytes *input) {
  g_autofree char *text = input_text(input);
  g_auto(GStrv) words = g_strsplit(text, "\n", -1);
  input_save(input, "options");
  read_nvcc_line(words);
  read_nvcc_line((char *[]){"--options-file", "options", NULL});
}

// The input is also a response file.
void fuzz_gcc(GBytes *input) {
  g_autofree char *text = input_text(input);
  g_auto(GStrv) given = g_strsplit(g_strdelimit(text, "@", '_'), "\n", -1);
  g_autoptr(GBytes) response = g_bytes_new_static(text, strlen(text));
  g_autoptr(GPtrArray) words = words_new();
  input_save(response, "response");
  words_add(words, "@response", NULL);
  words_add_list(words, given);
  g_auto(GccLine) line = gcc_line_read(words);
  gcc_line_port_macros(&line, input_options(input)->table);
  FOR_EACH_POINTER (const char, word, line.words)
    g_free(library_name(word));
}

void fuzz_database(GBytes *input) {
  input_save(input, "input.cu");
  input_save(input, "compile_commands.json");
  g_auto(Options) options = {0};
  options.plan = plan_make((PlanRequest){.paths = (char *[]){"input.cu", NULL}}, NULL);
  g_autoptr(GError) error = NULL;
  bool is_read =
      compile_commands_apply("compile_commands.json", options.plan, &options.settings, &error);
  g_assert(is_read == !error);
}

void fuzz_archive(GBytes *input) {
  input_save(input, "input.a");
  g_autoptr(GPtrArray) objects = objects_in("input.a");
  FOR_EACH_POINTER (GBytes, object, objects)
    bytes_find(object, MARK_HIP);
}
