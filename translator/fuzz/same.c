// A --same pattern on the input's first line, and then a comparison of the code that follows with
// the pattern itself.
#include "fuzz/targets.h"
#include "review/rows.h"
#include "twins/difference.h"

// Forms that repeat a hole multiply nested text. A worker's limits end that; here there are none.
static bool could_multiply(const char *pattern) {
  const char *form = strchr(pattern, '=');
  for (const char *hole = form; hole && (hole = strchr(hole + 1, '$'));)
    if (hole[1] && strstr(hole + 1, (char[]){'$', hole[1], '\0'}))
      return true;
  return false;
}

static void compare(Project *project, const Equivalents *equivalents, const char *old,
                    const char *new) {
  g_autoptr(GBytes) old_bytes = g_bytes_new_static(old, strlen(old));
  g_autoptr(GBytes) new_bytes = g_bytes_new_static(new, strlen(new));
  File *files[SIDES] = {project_open(project, "/<old>/a.cu", old_bytes),
                        project_open(project, "/<new>/a.cu", new_bytes)};
  project_lex(project, files, SIDES);
  if (files[OLD]->error || files[NEW]->error)
    return;
  g_autoptr(Delta) none = difference_of(equivalents, files[OLD]->source, files[OLD]->source);
  g_assert(none->changes->len == 0);
  g_autoptr(Delta) delta = difference_of(equivalents, files[OLD]->source, files[NEW]->source);
  json_decref(rows_of(delta));
}

void fuzz_same(GBytes *input) {
  const Options *options = input_options(input);
  g_autofree char *text = input_text(input), *pattern = g_strndup(text, strcspn(text, "\n"));
  g_autoptr(Project) project = project_new(options->table, &options->settings, NULL);
  Reading reading = {.table = options->table, .settings = &options->settings};
  reading_start(&reading);
  g_autoptr(GError) error = NULL;
  Equivalents *equivalents = equivalents_new(project, &reading, (char *[]){pattern, NULL}, &error);
  g_assert(equivalents ? !error : g_str_has_prefix(error->message, "--same takes"));
  if (equivalents && !could_multiply(pattern))
    compare(project, equivalents, text + strlen(pattern), pattern);
  g_clear_pointer(&equivalents, equivalents_free);
  reading_clear(&reading);
}
