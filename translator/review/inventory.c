#include "review/inventory.h"

#include "base/embedded.h"
#include "review/rows.h"
#include "writers/summary.h"

// What becomes of a use or of a file, from best to worst. The middle three are the edit classes.
typedef enum { FATE_UNCHANGED, FATE_MECHANICAL, FATE_ADAPTED, FATE_REVIEW, FATE_BLOCKED } Fate;

static const char *const fates[] = {"unchanged", "mechanical", "adapted",
                                    "review",    "blocked",    NULL};

Inventory inventory_start(Report *report, const Table *table) {
  json_object_update_new(report->summary,
                         json_pack("{si so so si si si}", "files", 0, "files_by_status",
                                   json_counters(fates), "edits", json_counters(class_names),
                                   "changed_lines", 0, "lines_to_read", 0, "in_comments", 0));
  object_at(report->summary, "errors_by_condition");
  array_at(report->document, "reasons");
  return (Inventory){report, table, json_object(), json_object(), json_object(), json_object()};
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

// `#ifdef CUDNN_VERSION` asks whether a library is there, and so does not need it.
static bool is_in_conditional(const Lines *lines, guint line) {
  while (line > 0 && lines_text_end(lines, line - 1) > lines->starts[line - 1] &&
         lines->text[lines_text_end(lines, line - 1) - 1] == '\\')
    line--;
  const char *at = lines->text + lines->starts[line];
  const char *end = lines->text + lines->starts[MIN(line + 1, lines->count)];
  guint hashes = 0;
  for (; at < end && (*at == ' ' || *at == '\t' || *at == '#'); at++)
    hashes += *at == '#';
  return hashes == 1 && end - at > 4 && (!memcmp(at, "if", 2) || !memcmp(at, "elif", 4));
}

// A row may be reported only once in a file, and its other uses fare no better.
static void count_uses(Inventory *inventory, json_t *file, const Result *result,
                       const Lines *lines) {
  g_autofree guint8 *fate = g_malloc0(g_bytes_get_size(result->original) + 1);
  FOR_EACH (const Edit, each, result->edits)
    worsen(fate, each->range, FATE_MECHANICAL + each->class);
  FOR_EACH (const Finding, finding, result->findings)
    worsen(fate, finding->range, fate_of_finding(finding));
  json_t *names = object_at(file, "names");
  FOR_EACH (const NameUse, use, result->names) {
    const Row *row = &g_array_index(table_rows(inventory->table), Row, use->row);
    bool stays_unported = !row->hip && fate[use->offset] == FATE_UNCHANGED;
    Fate outcome = stays_unported ? FATE_BLOCKED : fate[use->offset];
    json_t *name = entry_in(inventory->names, row, false);
    json_t *library = entry_in(inventory->libraries, row, true);
    add_to(object_at(name, "uses"), fates[outcome], 1);
    add_to(object_at(library, "uses"), fates[outcome], 1);
    add_to(names, text_at(name, "name"), 1);
    guint line = lines_find(lines, use->offset);
    const char *rocm = text_at(library, "rocm");
    if (*rocm && outcome != FATE_BLOCKED && !json_object_get(inventory->needed, rocm) &&
        !is_in_conditional(lines, line))
      add_to(inventory->needed, rocm, 1);
    if (report_is(inventory->report, "html"))
      json_array_append_new(array_at(object_at(file, "uses"), text_at(name, "name")),
                            json_integer(line + 1));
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

// Returns the reason's index in the report's list, which has each once, with its first place.
static long count_reason(Inventory *inventory, json_t *file, const Edit *each, guint line) {
  json_t *list = array_at(inventory->report->document, "reasons");
  json_t *indexes = object_at(inventory->reasons, class_names[each->class]);
  g_autoptr(json_t) reason = json_text(each->reason, -1);
  const char *key = json_string_value(reason);
  if (!json_object_get(indexes, key)) {
    add_to(indexes, key, (long)json_array_size(list));
    json_array_append_new(list, json_pack("{sO ss sO si}", "reason", reason, "class",
                                          class_names[each->class], "path",
                                          json_object_get(file, "path"), "line", line + 1));
  }
  add_to(json_array_get(list, number_at(indexes, key)), "edits", 1);
  return number_at(indexes, key);
}

static json_t *edit_entry(Report *report, const Edit *each, const Lines *lines) {
  json_t *entry = report_region(report, lines, each->range);
  json_object_update_new(entry, json_pack("{so ss}", "text", json_text(each->text, -1), "class",
                                          class_names[each->class]));
  if (each->class != EDIT_MECHANICAL)
    json_object_set_new(entry, "reason", json_text(each->reason, -1));
  return entry;
}

static Fate add_edits(Inventory *inventory, json_t *file, const GArray *edits, const Delta *delta) {
  Report *report = inventory->report;
  const Lines *lines = &delta->text[OLD];
  Fate worst = FATE_UNCHANGED;
  json_t *entries = report_is(report, "json sarif") ? array_at(file, "edits") : NULL;
  json_t *notes = report_is(report, "html") ? array_at(file, "notes") : NULL;
  for (guint i = 0; i < edits->len; i++) {
    const Edit *each = &g_array_index(edits, Edit, i);
    worst = MAX(worst, FATE_MECHANICAL + each->class);
    add_to(object_at(report->summary, "edits"), class_names[each->class], 1);
    if (entries)
      json_array_append_new(entries, edit_entry(report, each, lines));
    if (each->class == EDIT_MECHANICAL)
      continue;
    long reason = count_reason(inventory, file, each, lines_find(lines, each->range.begin));
    if (notes)
      json_array_append_new(notes, json_pack("[o I]", row_of_edit(delta, i), (json_int_t)reason));
  }
  return worst;
}

static Fate add_findings(Report *report, json_t *file, const Result *result, const Lines *lines) {
  Fate worst = FATE_UNCHANGED;
  g_autofree char *fingerprint = NULL;
  guint last_line = G_MAXUINT;
  FOR_EACH (const Finding, finding, result->findings) {
    if (finding_was_told(finding))
      continue;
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
  if (result->own_port)
    json_object_set_new(report->document, "own_port", json_text(result->own_port, -1));
  json_t *file = report_file(report, path, "");
  count_mentions(inventory, file, result);
  if (!result->names->len && !result->edits->len && !result->findings->len &&
      !number_at(file, "in_comments")) {
    json_array_remove(report->files, json_array_size(report->files) - 1);
    return;
  }
  g_autoptr(Delta) delta = delta_from_edits(result->original, result->edits, ALL_CLASSES);
  count_uses(inventory, file, result, &delta->text[OLD]);
  count_lines(report, file, delta);
  Fate by_edits = add_edits(inventory, file, result->edits, delta);
  Fate by_findings = add_findings(report, file, result, &delta->text[OLD]);
  const char *status = fates[MAX(by_edits, by_findings)];
  json_object_set_new(file, "status", json_string(status));
  add_to(object_at(report->summary, "files_by_status"), status, 1);
  if (report_is(report, "html"))
    json_object_set_new(file, "rows", rows_of(delta));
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

static int compare_names(const void *a, const void *b) {
  return strcmp(json_string_value(*(json_t *const *)a), json_string_value(*(json_t *const *)b));
}

void inventory_finish(Inventory *inventory) {
  json_t *document = inventory->report->document, *needed = inventory->needed;
  move_sorted(inventory->libraries, array_at(document, "libraries"));
  move_sorted(inventory->names, array_at(document, "names"));
  json_t *list = array_at(document, "rocm_libraries");
  for (void *at = json_object_iter(needed); at; at = json_object_iter_next(needed, at))
    json_array_append_new(list, json_string(json_object_iter_key(at)));
  json_sort(list, compare_names);
  json_decref(needed);
  json_decref(inventory->reasons);
}
