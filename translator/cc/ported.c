#include "cc/ported.h"

#include "cc/header_origin.h"
#include "cc/overlay.h"
#include "cc/variables.h"
#include "compiler/compiler.h"
#include "compiler/user_cache.h"
#include "files/read.h"
#include "mend/mend.h"
#include "options/options.h"
#include "reader/mentions.h"
#include "writers/console.h"

#include <stdio.h>
#include <unistd.h>

struct Ported {
  PortRequest request;
  Options options;
  Job job; // it has no plan until something needs a port
  Overlay *overlay;
  Console console;
  guint done;            // of the plan's items
  GHashTable *reached;   // the real paths of the files that are surely read
  GHashTable *unprinted; // from the real path of another to its Result, until it is read
};

static void print_result(Ported *ported, const Item *item, Result *result) {
  bool quiet = words_hold(ported->request.line->words, "-w");
  for (guint i = result->findings->len; quiet && i-- > 0;)
    if (g_array_index(result->findings, Finding, i).severity == SEVERITY_WARNING)
      g_array_remove_index(result->findings, i);
  if (result->error && ported->request.for_host_compiler)
    console_warning(&ported->console, "%s; it is compiled as it is", result->error);
  else
    console_result(&ported->console, item, result);
}

static void print_now_that_it_is_read(Ported *ported, const char *real) {
  Result *result = g_hash_table_lookup(ported->unprinted, real);
  if (!result)
    return;
  FOR_EACH (const Item, item, ported->options.plan->items)
    if (g_str_equal(item->absolute, real))
      print_result(ported, item, result);
  g_hash_table_remove(ported->unprinted, real);
}

// The sources come first.
static void take_result(const Item *item, Result *result, void *context) {
  Ported *ported = context;
  bool is_source = words_hold(ported->request.line->sources, item->path);
  if (is_source)
    FOR_EACH_POINTER (const char, header, result->headers)
      g_hash_table_add(ported->reached, g_strdup(header));
  if (is_source || g_hash_table_contains(ported->reached, item->absolute)) {
    print_result(ported, item, result);
  } else if (result->error || result->findings->len) {
    g_autoptr(GBytes) packed = result_pack(result, false);
    g_hash_table_insert(ported->unprinted, g_strdup(item->absolute), result_unpack(packed));
  }
  g_autoptr(GError) error = NULL;
  if (ported->console.status != EXIT_TROUBLE && !overlay_put(ported->overlay, item, result, &error))
    console_error(&ported->console, "%s", error->message);
}

static bool any_mentions_cuda(GHashTable *files, const Table *table) {
  g_autoptr(GPtrArray) paths = sorted_keys(files);
  Mentions mentions = {0};
  FOR_EACH_POINTER (const char, path, paths) {
    g_autoptr(GBytes) bytes = mentions.cuda ? NULL : read_file(path, NULL);
    if (bytes && g_bytes_get_size(bytes))
      mentions_scan(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), table, &mentions);
  }
  return mentions.cuda;
}

static bool make_plan(Ported *ported) {
  if (!options_plan(&ported->options, NULL, &ported->job))
    return false;
  // A source whose content is given counts as CUDA whatever its suffix.
  FOR_EACH (Item, item, ported->options.plan->items)
    if (ported->request.all_are_cuda)
      item->content = read_file(item->path, NULL);
  ported->job.whole_results = ported->job.lists_headers = true;
  ported->job.in_order = take_result;
  ported->job.context = ported;
  return true;
}

// What cannot be ported is named here, and then it is for the compiler to refuse.
static bool port_new_files(Ported *ported) {
  Options *options = &ported->options;
  g_autoptr(GHashTable) files = overlay_files(ported->overlay);
  if (!options->plan && ported->request.for_host_compiler &&
      !any_mentions_cuda(files, options->table))
    return true;
  if (!options->plan && !make_plan(ported))
    return false;
  plan_add_headers(options->plan, files, options->excludes);
  GArray *items = options->plan->items;
  g_autoptr(GArray) new_items = NEW_ARRAY(Item);
  g_array_append_vals(new_items, &g_array_index(items, Item, ported->done),
                      items->len - ported->done);
  ported->done = items->len;
  Plan rest = *options->plan;
  rest.items = new_items;
  Job job = ported->job;
  job.plan = &rest;
  if (new_items->len)
    job_run(&job);
  return ported->console.status != EXIT_TROUBLE;
}

static void add_each(GPtrArray *words, const char *option, const GPtrArray *values) {
  FOR_EACH_POINTER (const char, value, values)
    words_add(words, option, value, NULL);
}

static bool read_options(Options *options, PortRequest request) {
  g_autoptr(GPtrArray) words = words_new();
  words_add(words, "-j1", NULL);
  add_each(words, "-I", request.line->include_folders);
  add_each(words, "-D", request.line->defines);
  add_each(words, "-U", request.line->undefines);
  if (request.gpus && request.gpus->len)
    add_each(words, "--arch", request.gpus);
  else if (g_getenv("CUPORT_ARCH"))
    words_add(words, "--arch", g_getenv("CUPORT_ARCH"), NULL);
  words_add(words, "--", NULL);
  words_extend(words, request.line->sources);
  options->settings.line_directives = LINES_NUMBERED;
  options->settings.knows_all_macros = true;
  options->settings.separable = words_hold(request.line->words, "-fgpu-rdc");
  return options_for_stand_in(options, "cc", words);
}

static void reach(Ported *ported, const char *path) {
  const GccLine *line = ported->request.line;
  overlay_reach(ported->overlay, path, line->include_folders, line->defines);
}

// The headers that only a compile revealed are noted for each working folder, so that the next
// compile there need not run twice.
static char *revealed_list(void) {
  g_autofree char *here = g_get_current_dir();
  g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_MD5, here, -1);
  g_autofree char *name = g_strconcat("cc/revealed-", digest, NULL);
  return user_cache_path(name);
}

static GStrv read_lines(const char *path) {
  g_autofree char *text = NULL;
  g_file_get_contents(path, &text, NULL, NULL);
  return g_strsplit(text ? text : "", "\n", -1);
}

static void note_revealed(const char *path) {
  g_autofree char *list = revealed_list();
  FILE *file = fopen(list, "ae");
  if (file) {
    fprintf(file, "%s\n", path);
    fclose(file);
  }
}

Ported *ported_new(PortRequest request) {
  g_autofree char *cache = user_cache_path("cc"), *list = revealed_list();
  g_autoptr(Ported) ported = g_new(Ported, 1);
  *ported = (Ported){.request = request,
                     .overlay = overlay_new(cache),
                     .unprinted = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                                        (GDestroyNotify)result_free)};
  if (!read_options(&ported->options, request))
    return NULL;
  compiler_disable_prevented_warnings(&ported->options.settings);
  gcc_line_port_macros(request.line, ported->options.table);
  if (request.for_host_compiler)
    overlay_skip_system_headers(ported->overlay);
  FOR_EACH_POINTER (const char, path, request.line->preincludes)
    reach(ported, path);
  ported->reached = overlay_files(ported->overlay);
  FOR_EACH_POINTER (const char, path, request.line->sources)
    reach(ported, path);
  g_auto(GStrv) revealed = read_lines(list);
  for (char **path = revealed; *path; path++)
    reach(ported, *path);
  return port_new_files(ported) ? g_steal_pointer(&ported) : NULL;
}

void ported_free(Ported *ported) {
  g_clear_pointer(&ported->job.amendments, g_hash_table_unref);
  options_clear(&ported->options);
  overlay_free(ported->overlay);
  g_clear_pointer(&ported->reached, g_hash_table_unref);
  g_hash_table_unref(ported->unprinted);
  g_free(ported);
}

bool ported_has_changes(const Ported *ported) { return !overlay_is_empty(ported->overlay); }

bool ported_give_clang(Ported *ported, GPtrArray *command, const char *scratch) {
  g_autoptr(GError) error = NULL;
  if (!overlay_finish(ported->overlay, command, &error))
    return complain("%s", error->message), false;
  // clang lists system headers only if it may put them into a depfile too. The device's pass
  // writes none that stays.
  bool omits_system = words_hold(command, "-MM") || words_hold(command, "-MMD");
  words_add(command, "-Xclang=-header-include-file", NULL);
  g_ptr_array_add(command, g_strconcat("-Xclang=", scratch, "/" READ_LOG, NULL));
  if (omits_system && ported->request.for_host_compiler)
    return true;
  // clang 22 does not take -Xclang after -Xarch_device.
  if (omits_system)
    words_add(command, "-Xarch_device", NULL);
  words_add(command, "-Wp,-sys-header-deps", NULL);
  return true;
}

bool ported_give_gcc(Ported *ported, const char *scratch) {
  g_autoptr(GError) error = NULL;
  if (!overlay_link_copies(ported->overlay, scratch, &error))
    return complain("%s", error->message), false;
  return g_setenv(COPIES_VARIABLE, scratch, TRUE);
}

// Absolute, and each once. The log is then removed, as compilers add to it.
static GPtrArray *take_files_read(const char *scratch) {
  g_autofree char *log = g_build_filename(scratch, READ_LOG, NULL);
  g_auto(GStrv) lines = read_lines(log);
  unlink(log);
  g_autoptr(GHashTable) seen = string_set_new();
  for (char **line = lines; *line; line++) {
    // clang escapes quotes and backslashes.
    g_autofree char *path = g_strcompress(*line);
    if (*path && !has_suffix_in(path, "gch pch gcda"))
      g_hash_table_add(seen, g_canonicalize_filename(path, NULL));
  }
  GPtrArray *paths = words_new();
  append_keys(paths, seen);
  return paths;
}

Reading ported_check(Ported *ported, const char *scratch, bool compile_failed) {
  g_autoptr(GPtrArray) read = take_files_read(scratch), missed = words_new();
  FOR_EACH_POINTER (const char, path, read) {
    if (overlay_real_path(ported->overlay, path))
      continue;
    if (is_nvidia_header(ported->options.table, path)) {
      complain("%s: this header of NVIDIA's was read, and an AMD build cannot use it. Take its "
               "folder off the include path, or turn off the code that includes it",
               path);
      return READ_TROUBLE;
    }
    HeaderOrigin origin = header_origin(path);
    if (origin == ORIGIN_PROJECT ||
        (origin == ORIGIN_SYSTEM && system_header_needs_port(path, compile_failed)))
      words_add(missed, path, NULL);
  }
  FOR_EACH_POINTER (const char, path, missed)
    reach(ported, path);
  if (missed->len && !port_new_files(ported))
    return READ_TROUBLE;
  Reading reading = READ_THE_PORT;
  FOR_EACH_POINTER (const char, path, read) {
    const char *real = overlay_real_path(ported->overlay, path);
    if (real)
      print_now_that_it_is_read(ported, real);
    if (real && overlay_has_copy(ported->overlay, real) && words_hold(missed, path)) {
      note_revealed(path);
      reading = READ_UNPORTED;
    }
  }
  return ported->console.status == EXIT_TROUBLE ? READ_TROUBLE : reading;
}

// The findings were printed before, and the compiler will tell of what is left.
static void take_mended(const Item *item, Result *result, void *context) {
  Ported *ported = context;
  const Result *amendment = g_hash_table_lookup(ported->job.amendments, item->absolute);
  g_autoptr(GError) error = NULL;
  if (!overlay_put(ported->overlay, item, result, &error))
    console_error(&ported->console, "%s", error->message);
  else if (amendment && amendment->edits->len)
    fprintf(stderr, "cuport: note: %s: mended what clang refuses and nvcc takes, by %u edit%s\n",
            item->path, amendment->edits->len, amendment->edits->len == 1 ? "" : "s");
}

bool ported_mend(Ported *ported, const GPtrArray *command, const char *source) {
  g_autoptr(GPtrArray) sources = words_new();
  words_add(sources, source, NULL);
  MendRequest request = {
      .command = command, .sources = sources, .excludes = ported->options.excludes, .quiet = true};
  g_autoptr(GError) error = NULL;
  g_clear_pointer(&ported->job.amendments, g_hash_table_unref);
  if (!(ported->job.amendments = mend(&ported->job, &request, &error)))
    return console_warning(&ported->console, "%s: cannot be mended: %s", source, error->message),
           false;
  g_autoptr(GList) amendments = g_hash_table_get_values(ported->job.amendments);
  guint edits = 0;
  for (const GList *each = amendments; each; each = each->next)
    edits += ((const Result *)each->data)->edits->len;
  Job job = ported->job;
  job.in_order = take_mended;
  if (edits)
    job_run(&job);
  return edits > 0;
}
