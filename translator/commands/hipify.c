// `cuport hipify`: stands in for hipify-perl in existing scripts. As there, names that cannot be
// ported do not change the exit status.
#include "commands/commands.h"
#include "commands/hipify_flags.h"
#include "compiler/compiler.h"
#include "config.h"
#include "files/named_output.h"
#include "files/read.h"
#include "files/write.h"
#include "options/inputs.h"
#include "writers/writers.h"

#include <stdio.h>
#include <sys/stat.h>

#define BACKUP_SUFFIX ".prehip"

typedef struct {
  guint lines, warnings;
  GHashTable *names; // from "CUDA => HIP" to its count
} Counts;

typedef struct {
  const HipifyFlags *flags;
  const Table *table;
  Console console;
  Counts all;
  GByteArray *text; // for -o or stdout
} Run;

static bool is_listed(const char *word, const char *list) {
  g_auto(GStrv) items = g_strsplit(list ? list : "", ",", -1);
  return g_strv_contains((const char *const *)items, word);
}

static bool is_in_listed_folder(const char *path, const char *list) {
  g_auto(GStrv) folders = g_strsplit(list ? list : "", ",", -1);
  g_autofree char *real = path_real(path);
  for (char **folder = folders; *folder; folder++) {
    g_autofree char *real_folder = path_real(*folder);
    if (**folder && path_below(real, real_folder))
      return true;
  }
  return false;
}

static bool is_skipped(const HipifyFlags *flags, const char *path) {
  g_autofree char *name = g_path_get_basename(path);
  const char *why = NULL;
  if (is_listed(name, flags->excluded_files) || is_listed(path, flags->excluded_files) ||
      is_in_listed_folder(path, flags->excluded_folders))
    why = "is excluded";
  else if (g_file_test(path, G_FILE_TEST_IS_DIR))
    why = "is a folder";
  else if (flags->in_place && g_str_has_suffix(path, BACKUP_SUFFIX))
    why = "is a backup";
  if (why)
    fprintf(stderr, "cuport: %s: %s, and is skipped\n", path, why);
  return why != NULL;
}

static void drop_unwanted_findings(const HipifyFlags *flags, Result *result) {
  for (guint i = result->findings->len; i-- > 0;) {
    const Finding *finding = &g_array_index(result->findings, Finding, i);
    const char *text = g_bytes_get_data(result->original, NULL);
    g_autofree char *name =
        g_strndup(text + finding->range.begin, finding->range.end - finding->range.begin);
    if ((flags->quiet && finding->severity == SEVERITY_WARNING) ||
        is_listed(name, flags->whitelist))
      g_array_remove_index(result->findings, i);
  }
}

static void count_result(Counts *counts, const Table *table, const Result *result) {
  size_t size;
  const char *text = g_bytes_get_data(result->original, &size);
  for (size_t i = 0; i < size; i++)
    counts->lines += text[i] == '\n';
  counts->warnings += result->findings->len;
  FOR_EACH (const NameUse, use, result->names) {
    const Row *row = &g_array_index(table_rows(table), Row, use->row);
    if (!row_renames(row))
      continue;
    char *pair = g_strdup_printf("%s => %s", row->cuda, row->hip);
    guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts->names, pair));
    g_hash_table_insert(counts->names, pair, GUINT_TO_POINTER(count + 1));
  }
}

// In the layout that scripts parse.
static void print_counts(const Counts *counts, const char *name) {
  g_autoptr(GString) lines = g_string_new("");
  g_autoptr(GPtrArray) pairs = sorted_keys(counts->names);
  guint total = 0;
  FOR_EACH_POINTER (const char, pair, pairs) {
    guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts->names, pair));
    g_string_append_printf(lines, "  %s: %u\n", pair, count);
    total += count;
  }
  if (total || counts->warnings)
    fprintf(
        stderr,
        "\n[HIPIFY] info: file '%s' statistics:\n  CONVERTED refs count: %u\n"
        "  TOTAL lines of code: %u\n  WARNINGS: %u\n[HIPIFY] info: CONVERTED refs by names:\n%s",
        name, total, counts->lines, counts->warnings, lines->str);
}

// The file as it is now is what is ported, so an edit since the last run stays. So does the first
// backup, which alone has the CUDA text.
static bool rewrite(const Item *item, const Result *result, GBytes *text, GError **error) {
  g_autofree char *backup = g_strconcat(item->path, BACKUP_SUFFIX, NULL);
  g_autofree char *real = path_real(item->absolute);
  struct stat status;
  if (lstat(backup, &status) != 0 && !write_file(backup, result->original, item->mode, error))
    return false;
  return rewrite_input(real, text, item->mode, error);
}

static void hold(G_GNUC_UNUSED const Item *item, Result *result, void *results) {
  g_autoptr(GBytes) packed = result_pack(result, true);
  g_ptr_array_add(results, result_unpack(packed));
}

static void deliver(Run *run, const Item *item, Result *result) {
  const HipifyFlags *flags = run->flags;
  drop_unwanted_findings(flags, result);
  console_result(&run->console, item, result);
  if (result->error)
    return;
  if (flags->statistics) {
    Counts counts = {.names = string_set_new()};
    count_result(&counts, run->table, result);
    count_result(&run->all, run->table, result);
    print_counts(&counts, item->path);
    g_hash_table_unref(counts.names);
  }
  g_autoptr(GBytes) text = edits_apply(result->original, result->edits);
  g_autoptr(GError) error = NULL;
  if (!flags->in_place)
    g_byte_array_append(run->text, g_bytes_get_data(text, NULL), g_bytes_get_size(text));
  else if (!flags->no_output && !rewrite(item, result, text, &error))
    console_error(&run->console, "%s", error->message);
}

static void write_text(Run *run) {
  const HipifyFlags *flags = run->flags;
  g_autoptr(GBytes) text = g_byte_array_free_to_bytes(run->text);
  g_autoptr(GError) error = NULL;
  if (flags->in_place || flags->no_output || (flags->output && run->console.refused))
    return;
  if (flags->output ? !named_output_write(flags->output, text, &error)
                    : !write_standard_output(text, &error))
    console_error(&run->console, "%s", error->message);
}

// Nothing is written until every file is ported, since a worker may need a header as it was.
static int port_files(const HipifyFlags *flags, const GPtrArray *words) {
  g_auto(Options) options = {0};
  Job job;
  if (!options_for_stand_in(&options, "hipify", words) || !options_plan(&options, NULL, &job))
    return EXIT_TROUBLE;
  options_guard_inputs(&options);
  g_autoptr(GPtrArray) results = g_ptr_array_new_with_free_func((GDestroyNotify)result_free);
  job.whole_results = true;
  job.in_order = hold;
  job.context = results;
  job_run(&job);
  g_autoptr(GHashTable) names = string_set_new();
  Run run = {flags, options.table, {0}, {.names = names}, g_byte_array_new()};
  bool needs_runtime = false;
  for (guint i = 0; i < results->len; i++) {
    Result *result = results->pdata[i];
    deliver(&run, &g_array_index(job.plan->items, Item, i), result);
    needs_runtime |= result->parts->len > 0;
  }
  write_text(&run);
  if (flags->statistics && results->len > 1)
    print_counts(&run.all, "GLOBAL");
  if (needs_runtime && !flags->quiet && !flags->no_output)
    console_warning(&run.console, "the port includes cuport's runtime; compile it with the flags "
                                  "that 'cuport cflags' prints");
  return run.console.status;
}

int command_hipify(char **arguments) {
  HipifyFlags flags;
  g_autoptr(GError) error = NULL;
  hipify_flags_read(&flags, arguments + 1, &error);
  g_autoptr(GPtrArray) files = flags.files, words = words_new();
  words_add(words, flags.launch_macro ? "--launch=macro" : NULL, NULL);
  if (error)
    return complain("%s", error->message);
  if (flags.help)
    return hipify_flags_print_help(), EXIT_DONE;
  if (flags.version)
    return fputs("HIP version 6.4.0 (cuport " VERSION ")\n", stderr), EXIT_DONE;
  if (flags.in_place && (flags.output || words_hold(files, "-")))
    return complain("-inplace goes with neither -o nor standard input");
  words_add(words, "--", NULL);
  guint before = words->len;
  FOR_EACH_POINTER (const char, path, files)
    if (!is_skipped(&flags, path))
      words_add(words, path, NULL);
  return words->len > before ? port_files(&flags, words) : EXIT_DONE;
}
