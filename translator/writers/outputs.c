#include "writers/outputs.h"

#include "base/embedded.h"
#include "files/manifest.h"
#include "files/read.h"
#include "files/released_runtime.h"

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
  g_autofree char *path = g_build_filename(out_folder_path(folder), relative, NULL);
  report_kept_file(console, path, outcome);
}

void report_kept_file(Console *console, const char *path, Outcome outcome) {
  if (outcome == OUTCOME_KEPT)
    console_warning(console, "%s: was edited by hand, and is kept; --force overwrites it", path);
  else if (outcome == OUTCOME_CONFLICT)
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

bool is_outdated_part(const char *path) {
  const EmbeddedFile *part = embedded_runtime_part(path);
  g_autoptr(GBytes) present = part ? read_file(path, NULL) : NULL;
  if (!present || !is_released_runtime(present))
    return false;
  g_autoptr(GBytes) plain = without_carriage_returns(present);
  g_autoptr(GBytes) current = g_bytes_new_static(part->text, part->size);
  return !g_bytes_equal(plain, current);
}

void add_outdated_parts(GHashTable *parts, const char *folder) {
  g_autofree char *runtime = g_build_filename(folder, "cuport", NULL);
  g_autoptr(GDir) listing = g_dir_open(runtime, 0, NULL);
  for (const char *name; listing && (name = g_dir_read_name(listing));) {
    g_autofree char *path = g_build_filename(runtime, name, NULL);
    if (is_outdated_part(path))
      embedded_add_with_siblings(parts, embedded_runtime_part(path));
  }
}

bool write_runtime(OutFolder *folder, GHashTable *parts, Console *console) {
  if (g_hash_table_size(parts) > 0)
    add_outdated_parts(parts, out_folder_path(folder));
  g_autoptr(GPtrArray) names = sorted_keys(parts);
  bool written = true;
  FOR_EACH_POINTER (const char, name, names) {
    const EmbeddedFile *part = embedded_runtime_part(name);
    g_autoptr(GBytes) content = g_bytes_new_static(part->text, part->size);
    written &= put_output(folder, (Output){name, content, 0644, false}, console) != OUTCOME_FAILED;
  }
  return written;
}
