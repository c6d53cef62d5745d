// Launches and inline PTX are read from tokens, so both go through the lexer and every rule.
#include "fuzz/targets.h"

void fuzz_launches(GBytes *input) {
  const Options *options = input_options(input);
  check_port(options->table, &options->settings, input);
}

// The input is what stands between the brackets of an asm statement.
void fuzz_ptx(GBytes *input) {
  const Options *options = input_options(input);
  g_autofree char *statement = input_text(input);
  char *text = g_strdup_printf("__device__ void f() {\n  asm volatile(%s);\n}\n", statement);
  g_autoptr(GBytes) source = g_bytes_new_take(text, strlen(text));
  check_port(options->table, &options->settings, source);
}
