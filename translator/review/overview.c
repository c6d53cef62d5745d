#include "review/overview.h"

#include "writers/summary.h"

static void count(GString *text, const json_t *counters, const char *key, const char *noun,
                  const char *after) {
  append_count(text, number_at(counters, key), noun);
  g_string_append(text, after);
}

static void sum_up_findings(GString *text, json_t *summary) {
  g_autoptr(GHashTable) switches = g_hash_table_new(g_str_hash, g_str_equal);
  json_t *counts = object_at(summary, "errors_by_condition");
  for (void *at = json_object_iter(counts); at; at = json_object_iter_next(counts, at))
    g_hash_table_insert(switches, (char *)json_object_iter_key(at),
                        GUINT_TO_POINTER(json_integer_value(json_object_iter_value(at))));
  append_findings(text, number_at(summary, "errors"), number_at(summary, "warnings"), switches);
  g_string_append(text, ".\n");
}

static void tell_of_own_port(GString *text, const char *name) {
  g_autofree char *notice = own_port_notice(name);
  *notice = g_ascii_toupper(*notice);
  append_printable(text, notice);
  g_string_append(text, ".\n");
}

static void recommend(GString *text, const char *opening, const json_t *route) {
  if (json_is_object(route))
    g_string_append_printf(text, "%s: %s: `%s`\n", opening, text_at(route, "reason"),
                           text_at(route, "command"));
}

static void sum_up_scan(GString *text, json_t *document, json_t *summary) {
  json_t *files = object_at(summary, "files_by_status"), *edits = object_at(summary, "edits");
  if (*text_at(document, "own_port"))
    tell_of_own_port(text, text_at(document, "own_port"));
  g_string_append_printf(text, "CUDA is in %zu of ", json_array_size(array_at(document, "files")));
  count(text, summary, "files", "file", ": ");
  g_string_append_printf(text, "%ld blocked, %ld to review, %ld ported without help.\n",
                         number_at(files, "blocked"), number_at(files, "review"),
                         number_at(files, "adapted") + number_at(files, "mechanical") +
                             number_at(files, "unchanged"));
  g_string_append(text, "The port changes ");
  count(text, summary, "changed_lines", "line", ". ");
  g_string_append_printf(text, "Edits: %ld mechanical, %ld adapted, %ld to review.\nFindings: ",
                         number_at(edits, "mechanical"), number_at(edits, "adapted"),
                         number_at(edits, "review"));
  sum_up_findings(text, summary);
  const json_t *needed = array_at(document, "rocm_libraries");
  FOR_EACH_JSON (name, needed)
    g_string_append_printf(text, "%s%s%s",
                           name_at ? "" : "Needs from ROCm: ", json_string_value(name),
                           name_at + 1 < json_array_size(needed) ? ", " : ".\n");
  const json_t *route = json_object_get(document, "route");
  recommend(text, "Recommended route", route);
  recommend(text, "To build without cuport", json_object_get(route, "without_cuport"));
}

static void sum_up_comparison(GString *text, json_t *summary) {
  json_t *files = object_at(summary, "files_by_status");
  g_string_append_printf(text, "%ld equal, %ld differing, %ld unpaired; ",
                         number_at(files, "equal"), number_at(files, "differing"),
                         number_at(files, "only-cuda") + number_at(files, "only-hip"));
  count(text, summary, "lines_to_read", "line", " to read.\n");
}

void overview_sentences(GString *text, json_t *document) {
  json_t *summary = object_at(document, "summary");
  if (g_str_equal(text_at(document, "command"), "scan"))
    sum_up_scan(text, document, summary);
  else
    sum_up_comparison(text, summary);
  if (number_at(summary, "in_baseline")) {
    g_string_append(text, "Left out: ");
    count(text, summary, "in_baseline", "finding", " in the baseline.\n");
  }
  size_t failures = json_array_size(array_at(document, "failures"));
  if (failures)
    g_string_append_printf(text, "Files that could not be read: %zu.\n", failures);
}

static char **row_of(json_t *entry, char **keys, guint labels) {
  char **cells = g_new0(char *, g_strv_length(keys) + 1);
  for (guint i = 0; keys[i]; i++) {
    const json_t *holder = json_object_get(entry, keys[i]) ? entry : json_object_get(entry, "uses");
    long number = number_at(holder, keys[i]);
    if (i < labels)
      cells[i] = g_strdup(*text_at(entry, keys[i]) ? text_at(entry, keys[i]) : "-");
    else
      cells[i] = number ? g_strdup_printf("%ld", number) : g_strdup("-");
  }
  return cells;
}

#define USE_KEYS ",blocked,review,adapted,mechanical,unchanged,in_comments"
#define USE_HEADINGS ",Blocked,Review,Adapted,Mechanical,Unchanged,Comments"

static void grid_clear(void *grid) { g_ptr_array_unref(((Grid *)grid)->rows); }

GArray *overview_grids(json_t *document, size_t limit) {
  static const struct {
    const char *list, *keys, *headings;
    guint labels;
    bool whole;
  } layouts[] = {
      {"libraries", "name,rocm" USE_KEYS, "Library,ROCm" USE_HEADINGS, 2, true},
      {"names", "name" USE_KEYS, "Name" USE_HEADINGS, 1, false},
      {"files", "path,status,errors,warnings,changed_lines",
       "File,Status,Errors,Warnings,Changed lines", 2, false},
  };
  GArray *grids = NEW_ARRAY(Grid);
  g_array_set_clear_func(grids, grid_clear);
  for (size_t i = 0; i < G_N_ELEMENTS(layouts) && json_object_get(document, "libraries"); i++) {
    const json_t *list = array_at(document, layouts[i].list);
    size_t size = json_array_size(list), shown = layouts[i].whole ? size : MIN(size, limit);
    if (size == 0)
      continue;
    g_auto(GStrv) keys = g_strsplit(layouts[i].keys, ",", -1);
    Grid grid = {g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev), layouts[i].labels,
                 size - shown};
    g_ptr_array_add(grid.rows, g_strsplit(layouts[i].headings, ",", -1));
    for (size_t row = 0; row < shown; row++)
      g_ptr_array_add(grid.rows, row_of(json_array_get(list, row), keys, grid.labels));
    g_array_append_val(grids, grid);
  }
  return grids;
}

static int compare_notables(const void *a, const void *b) {
  const Notable *left = a, *right = b;
  int order = strcmp(text_at(left->finding, "severity"), text_at(right->finding, "severity"));
  return order ? order : (left->repeats < right->repeats) - (left->repeats > right->repeats);
}

GArray *overview_findings(json_t *document) {
  GArray *notables = NEW_ARRAY(Notable);
  g_autoptr(GHashTable) places = string_set_new(); // each counts from 1
  FOR_EACH_JSON (file, array_at(document, "files"))
    FOR_EACH_JSON (finding, array_at(file, "findings")) {
      g_autofree char *key = g_strjoin(" ", text_at(finding, "severity"), text_at(finding, "rule"),
                                       text_at(finding, "message"), NULL);
      guint place = GPOINTER_TO_UINT(g_hash_table_lookup(places, key));
      if (place) {
        g_array_index(notables, Notable, place - 1).repeats++;
        continue;
      }
      g_array_append_val(notables, ((Notable){text_at(file, "path"), finding, 0}));
      g_hash_table_insert(places, g_steal_pointer(&key), GUINT_TO_POINTER(notables->len));
    }
  g_array_sort(notables, compare_notables);
  return notables;
}
