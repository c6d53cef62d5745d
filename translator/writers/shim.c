// A shim's files are written afresh each time. Each carries a checksum of the rest of its text,
// which tells a copy that was edited by hand, in any clone and with either line end.
#include "writers/shim.h"

#include "base/embedded.h"
#include "files/generated.h"
#include "files/write.h"
#include "writers/outputs.h"
#include "writers/shim_switch.h"

#include <stdio.h>

#define SHIM_LINE GENERATED_LINE("shim")
#define FORWARDING_LINE GENERATED_LINE("forwarding header")
#define PICK_AMD "#ifndef __HIP_PLATFORM_AMD__\n#define __HIP_PLATFORM_AMD__\n#endif\n"

typedef struct {
  const Table *table;
  ShimRequest request;
  Console *console;
  const Needs *needs;
  GHashTable *included; // the parts that the shim itself includes
  char *path;           // of the shim's folder
  OutFolder *folder;    // NULL when nothing is written
} Run;

static void gather(const Item *item, Result *result, void *context) {
  const Run *run = context;
  if (run->request.quiet || run->request.checks)
    g_array_set_size(result->findings, 0);
  console_result(run->console, item, result);
  needs_add(run->needs, result);
  FOR_EACH_POINTER (const char, part, result->parts)
    if (!is_sdk_stand_in(part))
      g_hash_table_add(run->included, g_strdup(part));
}

static char *sealed(const char *first_line, const char *body) {
  g_autofree char *sum = g_compute_checksum_for_string(G_CHECKSUM_MD5, body, -1);
  return g_strdup_printf("%s Checksum %.12s\n%s", first_line, sum, body);
}

static bool is_unedited(const char *first_line, const char *text) {
  const char *newline = strchr(text, '\n');
  g_autofree char *expected = sealed(first_line, newline ? newline + 1 : "");
  return g_str_equal(text, expected);
}

static void list_names_only_in(const char *text, const char *other, const char *verdict) {
  g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
  for (char **line = lines; *line; line++) {
    g_autofree char *whole = g_strconcat(*line, "\n", NULL);
    if (g_str_has_prefix(*line, "#ifndef ") && is_identifier(*line + 8) && !strstr(other, whole))
      fprintf(stderr, "  %s %s\n", verdict, *line + 8);
  }
}

static void report_behind(const Run *run, const char *path, const char *present, const char *text) {
  fprintf(stderr, "cuport: %s: %s; run 'cuport shim' to write it\n", path,
          present ? "has fallen behind the code" : "is missing");
  if (present) {
    list_names_only_in(text, present, "lacks");
    list_names_only_in(present, text, "nothing uses");
  }
  run->console->status = MAX(run->console->status, EXIT_LEFT_OVER);
}

static bool deliver(const Run *run, const char *name, const char *first_line, const char *body,
                    GError **error) {
  g_autofree char *path = g_build_filename(run->path, name, NULL);
  g_autofree char *text = sealed(first_line, body), *read = NULL;
  if (!generated_read(path, first_line, &read, error))
    return false;
  g_autoptr(GString) present = g_string_new(read);
  g_string_replace(present, "\r\n", "\n", 0);
  if (g_str_equal(present->str, text))
    return true;
  if (run->request.checks)
    return report_behind(run, path, read ? present->str : NULL, text), true;
  if (read && !run->request.forces && !is_unedited(first_line, present->str))
    return fail(error, "%s: was edited by hand, and is kept; --force overwrites it", path);
  return out_folder_replace(run->folder, name, text, error);
}

// The samples' helpers are not the toolkit's, so a copy further on the include path wins.
static char *sdk_forwarding(const Row *header) {
  return g_strdup_printf("#if __has_include_next(<%s>)\n#include_next <%s>\n#else\n"
                         "#define CUPORT_SDK_IS_ABSENT\n#include \"%s\"\n#endif\n",
                         header->cuda, header->cuda, header->hip);
}

static bool forward(const Run *run, const Row *header, GError **error) {
  if (*header->cuda == '/' || strstr(header->cuda, ".."))
    return fail(error, "%s:%d: a forwarding header cannot be called %s", header->file, header->line,
                header->cuda);
  g_autofree char *way = path_to_top(header->cuda);
  g_autofree char *shim = g_path_get_basename(run->request.output);
  g_autofree char *more = is_sdk_stand_in(header->hip) ? sdk_forwarding(header) : g_strdup("");
  if (*more)
    embedded_add_with_siblings(run->needs->parts, embedded_runtime_part(header->hip));
  g_autofree char *body =
      g_strdup_printf("#pragma GCC system_header\n%s#if " ON_AMD
                      "\n#include \"%s%s\"\n%s#else\n#include_next <%s>\n#endif\n",
                      run->request.amd_only ? PICK_AMD : "", way, shim, more, header->cuda);
  return deliver(run, header->cuda, FORWARDING_LINE, body, error);
}

static void check_runtime(const Run *run, GHashTable *parts) {
  g_autoptr(GPtrArray) names = sorted_keys(parts);
  FOR_EACH_POINTER (const char, name, names) {
    g_autofree char *path = g_build_filename(run->path, name, NULL);
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
      report_behind(run, path, NULL, "");
  }
}

static bool write_files(Run *run, const char *body, GError **error) {
  ShimRequest request = run->request;
  g_autoptr(OutFolder) folder = NULL;
  if (!request.checks &&
      !(run->folder = folder = out_folder_open(run->path, request.forces, false, error)))
    return false;
  g_autofree char *name = g_path_get_basename(request.output);
  if (!deliver(run, name, SHIM_LINE, body, error))
    return false;
  FOR_EACH (const Row, row, table_rows(run->table))
    if (request.forwards && row->kind == KIND_HEADER && row_renames(row) &&
        g_hash_table_contains(run->needs->rows, row) && !forward(run, row, error))
      return false;
  GHashTable *parts = run->needs->parts;
  g_autoptr(GPtrArray) included = sorted_keys(run->included);
  FOR_EACH_POINTER (const char, part, included)
    embedded_add_with_siblings(parts, embedded_runtime_part(part));
  if (folder)
    write_runtime(folder, parts, run->console);
  else
    check_runtime(run, parts);
  return true;
}

static bool print(const char *body, GError **error) {
  char *text = sealed(SHIM_LINE, body);
  g_autoptr(GBytes) bytes = g_bytes_new_take(text, strlen(text));
  return write_standard_output(bytes, error);
}

void write_shim(const Job *job, ShimRequest request, Console *console) {
  g_auto(Needs) needs = needs_start(job->table);
  g_autoptr(GHashTable) included = string_set_new();
  g_autofree char *folder = request.output ? g_path_get_dirname(request.output) : NULL;
  Run run = {job->table, request, console, &needs, included, folder, NULL};
  Settings settings = *job->settings;
  settings.shim = true;
  settings.launch_macro = false;
  settings.neutral = NULL;
  settings.renames = NULL;
  job_run(&(Job){.table = job->table,
                 .settings = &settings,
                 .plan = job->plan,
                 .workers = job->workers,
                 .in_order = gather,
                 .context = &run});
  g_autofree char *body = shim_text(job->table, &settings, needs.rows, included);
  g_autoptr(GPtrArray) builds =
      request.switches ? port_build_files_for_shim(job, request.output, needs.parts) : NULL;
  g_autoptr(GError) error = NULL;
  if (request.output ? !write_files(&run, body, &error) : !print(body, &error))
    console_error(console, "%s", error->message);
  else if (builds)
    write_switches(job, builds, request.checks, console);
}
