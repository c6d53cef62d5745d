#include "writers/outputs.h"

#include "base/embedded.h"

Needs needs_start(const Table *table) {
  return (Needs){table, g_hash_table_new(NULL, NULL), string_set_new()};
}

void needs_add(const Needs *needs, const Result *result) {
  FOR_EACH (const guint, index, result->rows)
    g_hash_table_add(needs->rows, &g_array_index(table_rows(needs->table), Row, *index));
  FOR_EACH_POINTER (const char, part, result->parts)
    if (!g_hash_table_contains(needs->parts, part))
      embedded_add_with_siblings(needs->parts, embedded_runtime_part(part));
}

void needs_clear(Needs *needs) {
  g_hash_table_unref(needs->rows);
  g_hash_table_unref(needs->parts);
}

void report_kept(Console *console, const OutFolder *folder, const char *relative, Outcome outcome) {
  if (outcome != OUTCOME_KEPT && outcome != OUTCOME_CONFLICT)
    return;
  g_autofree char *path = g_build_filename(out_folder_path(folder), relative, NULL);
  if (outcome == OUTCOME_KEPT)
    console_warning(console, "%s: was edited by hand, and is kept; --force overwrites it", path);
  else
    console_error(console,
                  "%s: was edited by hand, or is not cuport's, so it is kept and lacks what this "
                  "port would write; --force overwrites it",
                  path);
}

Outcome put_output(OutFolder *folder, Output output, Console *console) {
  g_autoptr(GError) error = NULL;
  g_autofree char *digest = NULL;
  Outcome outcome = out_folder_put(folder, output, &digest, &error);
  out_folder_record(folder, output.relative, outcome, digest);
  report_kept(console, folder, output.relative, outcome);
  if (error)
    console_error(console, "%s", error->message);
  return outcome;
}

bool write_runtime(OutFolder *folder, GHashTable *parts, Console *console) {
  g_autoptr(GPtrArray) names = sorted_keys(parts);
  bool written = true;
  FOR_EACH_POINTER (const char, name, names) {
    const EmbeddedFile *part = embedded_runtime_part(name);
    g_autoptr(GBytes) content = g_bytes_new_static(part->text, part->size);
    written &= put_output(folder, (Output){name, content, 0644, false}, console) != OUTCOME_FAILED;
  }
  return written;
}
