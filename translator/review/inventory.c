#include "review/inventory.h"

#include "base/embedded.h"
#include "review/formats.h"

// What becomes of a use or of a file, from best to worst. The middle three are the edit classes.
typedef enum { FATE_UNCHANGED, FATE_MECHANICAL, FATE_ADAPTED, FATE_REVIEW, FATE_BLOCKED } Fate;

static const char *const fates[] = {"unchanged", "mechanical", "adapted",
                                    "review",    "blocked",    NULL};

Inventory inventory_start(Report *report, const Table *table) {
  json_object_update_new(report->summary,
                         json_pack("{si so so si si si}", "files", 0, "files_by_status",
                                   json_counters(fates), "edits", json_counters(class_names),
                                   "changed_lines", 0, "lines_to_read", 0, "in_comments", 0));
  return (Inventory){report, table, json_object(), json_object()};
}

static json_t *rocm_library(const char *library) {
  g_autofree char *opening = g_strdup_printf("\n%s ", library);
  const char *at = strstr(embedded_find("mappings/libraries.list")->text, opening);
  if (!at)
    return json_null();
  at += strlen(opening);
  at += strspn(at, " ");
  return json_stringn(at, strcspn(at, "\n"));
}

static json_t *entry_in(json_t *entries, const Row *row, bool by_library) {
  const char *name = by_library ? row->library : row->cuda;
  g_autoptr(json_t) key = json_text(name, -1);
  json_t *entry = object_at(entries, json_string_value(key));
  if (json_object_size(entry) > 0)
    return entry;
  json_object_update_new(
      entry, json_pack("{sO so si}", "name", key, "uses", json_counters(fates), "in_comments", 0));
  json_object_update_new(entry, by_library
                                    ? json_pack("{so}", "rocm", rocm_library(name))
                                    : json_pack("{so so?}", "library", json_text(row->library, -1),
                                                "hip", row->hip ? json_text(row->hip, -1) : NULL));
  return entry;
}

static Fate fate_of_finding(const Finding *finding) {
  return finding->severity == SEVERITY_ERROR ? FATE_BLOCKED : FATE_REVIEW;
}

static void worsen(guint8 *fate, Range range, Fate to) {
  for (guint at = range.begin; at < range.end; at++)
    fate[at] = MAX(fate[at], to);
}

// A row may be reported only once in a file, and its other uses fare no better.
static void count_uses(Inventory *inventory, json_t *file, const Result *result) {
  g_autofree guint8 *fate = g_malloc0(g_bytes_get_size(result->original) + 1);
  FOR_EACH (const Edit, each, result->edits)
    worsen(fate, each->range, FATE_MECHANICAL + each->class);
  FOR_EACH (const Finding, finding, result->findings)
    worsen(fate, finding->range, fate_of_finding(finding));
  json_t *names = object_at(file, "names");
  FOR_EACH (const NameUse, use, result->names) {
    const Row *row = &g_array_index(table_rows(inventory->table), Row, use->row);
    bool stays_unported = !row->hip && fate[use->offset] == FATE_UNCHANGED;
    const char *key = fates[stays_unported ? FATE_BLOCKED : fate[use->offset]];
    json_t *name = entry_in(inventory->names, row, false);
    add_to(object_at(name, "uses"), key, 1);
    add_to(object_at(entry_in(inventory->libraries, row, true), "uses"), key, 1);
    add_to(names, text_at(name, "name"), 1);
  }
}

static void count_word(Inventory *inventory, json_t *file, const char *text, size_t length) {
  g_autofree char *word = g_strndup(text, length);
  const Entry *entry = table_entry(inventory->table, word);
  if (!entry || !entry->distinctive || !entry->name)
    return;
  json_t *counters[] = {entry_in(inventory->names, entry->name, false),
                        entry_in(inventory->libraries, entry->name, true), file,
                        inventory->report->summary};
  for (size_t i = 0; i < G_N_ELEMENTS(counters); i++)
    add_to(counters[i], "in_comments", 1);
}

static void count_mentions(Inventory *inventory, json_t *file, const Result *result) {
  const char *text = g_bytes_get_data(result->original, NULL);
  add_to(file, "in_comments", 0);
  FOR_EACH (const Range, comment, result->comments)
    for (guint at = comment->begin, end; at < comment->end; at = end + 1) {
      for (end = at; end < comment->end && is_word_byte(text[end]);)
        end++;
      if (end > at)
        count_word(inventory, file, text + at, end - at);
    }
}

static Fate add_edits(Report *report, json_t *file, const Result *result, const Lines *lines) {
  Fate worst = FATE_UNCHANGED;
  json_t *edits = report_is(report, "json sarif") ? array_at(file, "edits") : NULL;
  FOR_EACH (const Edit, each, result->edits) {
    worst = MAX(worst, FATE_MECHANICAL + each->class);
    add_to(object_at(report->summary, "edits"), class_names[each->class], 1);
    if (!edits)
      continue;
    json_t *entry = report_region(report, lines, each->range);
    json_object_update_new(entry, json_pack("{so ss}", "text", json_text(each->text, -1), "class",
                                            class_names[each->class]));
    json_array_append_new(edits, entry);
  }
  return worst;
}

static Fate add_findings(Report *report, json_t *file, const Result *result, const Lines *lines) {
  Fate worst = FATE_UNCHANGED;
  g_autofree char *fingerprint = NULL;
  guint last_line = G_MAXUINT;
  FOR_EACH (const Finding, finding, result->findings) {
    guint line = lines_find(lines, finding->range.begin);
    if (line != last_line) {
      g_autofree char *code = lines_copy(lines, line, line + 1);
      g_free(fingerprint);
      fingerprint = baseline_fingerprint(code);
    }
    last_line = line;
    report_finding(report, file, lines, finding, fingerprint);
    worst = MAX(worst, fate_of_finding(finding));
  }
  return worst;
}

static void count_lines(Report *report, json_t *file, const Delta *delta) {
  long changed = 0, to_read = 0;
  FOR_EACH (const Change, change, delta->changes) {
    const Range *lines = change->lines;
    long count = MAX(lines[OLD].end - lines[OLD].begin, lines[NEW].end - lines[NEW].begin);
    changed += count;
    to_read += change->class == EDIT_MECHANICAL ? 0 : count;
  }
  for (json_t **counters = (json_t *[]){file, report->summary, NULL}; *counters; counters++) {
    add_to(*counters, "changed_lines", changed);
    add_to(*counters, "lines_to_read", to_read);
  }
}

void inventory_add(Inventory *inventory, const char *path, const Result *result) {
  Report *report = inventory->report;
  add_to(report->summary, "files", 1);
  json_t *file = report_file(report, path, "");
  count_mentions(inventory, file, result);
  if (!result->names->len && !result->edits->len && !result->findings->len &&
      !number_at(file, "in_comments")) {
    json_array_remove(report->files, json_array_size(report->files) - 1);
    return;
  }
  g_autoptr(Delta) delta = delta_from_edits(result->original, result->edits, ALL_CLASSES);
  count_uses(inventory, file, result);
  count_lines(report, file, delta);
  Fate by_edits = add_edits(report, file, result, &delta->text[OLD]);
  Fate by_findings = add_findings(report, file, result, &delta->text[OLD]);
  const char *status = fates[MAX(by_edits, by_findings)];
  json_object_set_new(file, "status", json_string(status));
  add_to(object_at(report->summary, "files_by_status"), status, 1);
  if (report_is(report, "html"))
    json_object_set_new(file, "rows", html_rows(delta, result->findings));
}

static int compare_uses(const void *a, const void *b) {
  const json_t *left = json_object_get(*(json_t *const *)a, "uses");
  const json_t *right = json_object_get(*(json_t *const *)b, "uses");
  for (int fate = FATE_BLOCKED; fate >= FATE_UNCHANGED; fate--)
    if (number_at(left, fates[fate]) != number_at(right, fates[fate]))
      return number_at(left, fates[fate]) > number_at(right, fates[fate]) ? -1 : 1;
  return 0;
}

static void move_sorted(json_t *entries, json_t *list) {
  for (void *at = json_object_iter(entries); at; at = json_object_iter_next(entries, at))
    json_array_append(list, json_object_iter_value(at));
  json_sort(list, compare_uses);
  json_decref(entries);
}

static void list_rocm_libraries(json_t *document) {
  g_autoptr(GHashTable) needed = g_hash_table_new(g_str_hash, g_str_equal);
  FOR_EACH_JSON (library, array_at(document, "libraries"))
    for (int fate = FATE_UNCHANGED; fate < FATE_BLOCKED; fate++)
      if (*text_at(library, "rocm") && number_at(object_at(library, "uses"), fates[fate]))
        g_hash_table_add(needed, (char *)text_at(library, "rocm"));
  g_autoptr(GPtrArray) names = sorted_keys(needed);
  json_t *list = array_at(document, "rocm_libraries");
  FOR_EACH_POINTER (const char, name, names)
    json_array_append_new(list, json_string(name));
}

void inventory_finish(Inventory *inventory) {
  json_t *document = inventory->report->document;
  move_sorted(inventory->libraries, array_at(document, "libraries"));
  move_sorted(inventory->names, array_at(document, "names"));
  list_rocm_libraries(document);
}
