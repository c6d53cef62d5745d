#include "writers/shim_switch.h"

#include "build_files/build_files.h"
#include "edits/triage.h"
#include "files/write.h"

#include <stdio.h>

static void free_result(void *result) {
  if (result)
    result_free(result);
}

static Result *port_for_shim(const Job *job, const Item *item, const char *shim) {
  g_autofree char *folder = g_path_get_dirname(item->absolute);
  g_autofree char *way = path_relative(folder, shim);
  g_autofree char *prefix = g_strndup(way, strrchr(way, '/') ? strrchr(way, '/') + 1 - way : 0);
  // The path is written into make's and CMake's text, and from there into commands.
  if (!text_matches(way, "^[\\w./+-]+$")) {
    Result *result = result_new();
    result->error = g_strdup_printf(
        "%s: cannot name %s; choose a path of letters, digits and ./+-_", item->path, way);
    return result;
  }
  Result *result = port_build_request(
      (BuildFileRequest){item->absolute, job->table, job->settings, prefix, way, job->plan->tree});
  triage(result, job->settings);
  return result;
}

GPtrArray *port_build_files_for_shim(const Job *job, const char *shim, GHashTable *parts) {
  GPtrArray *results = g_ptr_array_new_with_free_func(free_result);
  g_autofree char *real = path_real(shim);
  FOR_EACH (const Item, item, job->plan->items) {
    bool builds = item->kind == ITEM_BUILD && is_build_file(item->absolute);
    Result *result = builds ? port_for_shim(job, item, real) : NULL;
    g_ptr_array_add(results, result);
    if (result)
      FOR_EACH_POINTER (const char, part, result->parts)
        g_hash_table_add(parts, g_strdup(part));
  }
  return results;
}

static void rewrite(const Item *item, const Result *result, Console *console) {
  g_autoptr(GError) error = NULL;
  g_autoptr(GBytes) text = edits_apply(result->original, result->edits);
  g_autofree char *real = path_real(item->absolute);
  if (!rewrite_input(real, text, item->mode, &error))
    console_error(console, "%s", error->message);
}

void write_switches(const Job *job, const GPtrArray *results, bool checks, Console *console) {
  bool has_switch = false;
  for (guint i = 0; i < results->len; i++) {
    const Item *item = &g_array_index(job->plan->items, Item, i);
    Result *result = results->pdata[i];
    if (!result)
      continue;
    if (checks)
      g_array_set_size(result->findings, 0);
    console_result(console, item, result);
    if (result->error)
      continue;
    size_t size;
    const char *text = g_bytes_get_data(result->original, &size);
    has_switch |=
        result->edits->len || (size && memmem(text, size, VENDOR_SWITCH, strlen(VENDOR_SWITCH)));
    if (result->edits->len && !checks) {
      rewrite(item, result, console);
    } else if (result->edits->len) {
      fprintf(stderr, "cuport: %s: has CUDA outside " VENDOR_SWITCH "; run 'cuport shim'\n",
              item->path);
      console->status = MAX(console->status, EXIT_LEFT_OVER);
    }
  }
  if (!has_switch)
    console_warning(console, "--switch found no Makefile or CMake file that builds CUDA; name the "
                             "folder that holds them");
}
