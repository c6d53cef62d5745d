#include "mend/runs.h"

Run *run_new(const Judge *judge, GPtrArray *command, const GPtrArray *contents) {
  g_autoptr(GPtrArray) key = words_new();
  words_extend(key, command);
  if (contents)
    words_extend(key, contents);
  Run *run = g_new0(Run, 1);
  run->process.command = command;
  run->entry = cache_entry(judge->cache, key);
  run->made = g_strconcat(judge->scratch, strrchr(run->entry, '/'), "-new", NULL);
  run->inputs = cache_inputs(judge->cache, run->entry);
  return run;
}

void run_free(void *data) {
  Run *run = data;
  g_ptr_array_unref(run->process.command);
  g_free(run->process.log);
  g_free(run->entry);
  g_free(run->made);
  g_clear_pointer(&run->inputs, g_ptr_array_unref);
  g_free(run);
}

void run_prepare(Run *run) {
  g_autofree char *diagnostics = g_strconcat(run->made, ".dia", NULL);
  g_autofree char *headers = g_strconcat(run->made, ".headers", NULL);
  run->process.log = g_strconcat(run->made, ".log", NULL);
  words_add(run->process.command, "--serialize-diagnostics", diagnostics, "-Xclang",
            "-sys-header-deps", "-Xclang", "-header-include-file", "-Xclang", headers, NULL);
}

bool run_collect_inputs(Run *run, const char *source) {
  g_autofree char *path = g_strconcat(run->made, ".headers", NULL), *text = NULL;
  if (!g_file_get_contents(path, &text, NULL, NULL))
    return false;
  g_autoptr(GHashTable) paths = string_set_new();
  g_hash_table_add(paths, g_strdup(source));
  for (char *rest = text, *line; (line = strsep(&rest, "\n"));)
    if (*line)
      g_hash_table_add(paths, g_strcompress(line));
  if (run->preamble)
    FOR_EACH_POINTER (const char, input, run->preamble->inputs)
      g_hash_table_add(paths, g_strdup(input));
  append_keys(run->inputs = words_new(), paths);
  return true;
}

char *run_product(const char *base, const char *suffix) {
  g_autofree char *path = g_strconcat(base, suffix, NULL);
  char *text;
  return g_file_get_contents(path, &text, NULL, NULL) ? text : g_strdup("");
}
