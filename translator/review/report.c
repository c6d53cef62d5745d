#include "review/report.h"

#include "base/embedded.h"
#include "config.h"
#include "files/guard.h"
#include "files/named_output.h"
#include "files/write.h"
#include "review/formats.h"

enum { JSON_FORMAT = 1, EXCERPT_BYTES = 240 };

static void format_json(GString *text, json_t *document) {
  json_append(text, document, JSON_INDENT(1));
}

static void format_baseline(GString *text, json_t *document) {
  g_autoptr(GPtrArray) entries = g_ptr_array_new_with_free_func(g_free);
  FOR_EACH_JSON (file, array_at(document, "files"))
    FOR_EACH_JSON (finding, array_at(file, "findings"))
      g_ptr_array_add(entries, baseline_entry(text_at(file, "uri"), text_at(finding, "rule"),
                                              text_at(finding, "fingerprint")));
  baseline_append(text, entries);
}

typedef void (*Format)(GString *text, json_t *document);

static Format format_of(const Report *report) {
  static const struct {
    const char *names;
    Format format;
  } formats[] = {{"text", format_text},   {"json", format_json},
                 {"sarif", format_sarif}, {"markdown md", format_markdown},
                 {"html", format_html},   {"baseline", format_baseline}};
  for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
    if (report_is(report, formats[i].names))
      return formats[i].format;
  return NULL;
}

bool report_is(const Report *report, const char *formats) {
  return in_list(report->format ? report->format : "text", formats);
}

bool report_start(Report *report, const char *command, GError **error) {
  if (!format_of(report))
    return fail(error, "--format takes text, json, sarif, markdown, html or baseline, not '%s'",
                report->format);
  if (!fail_on_check(report->fail_on, error))
    return false;
  // A new baseline lists every finding, whatever the old one held.
  if (report->baseline_path && !report_is(report, "baseline") &&
      !(report->baseline = baseline_read(report->baseline_path, error)))
    return false;
  report->summary = json_counters((const char *[]){"errors", "warnings", "in_baseline", NULL});
  report->document =
      json_pack("{si ss ss so s[] s{} s[]}", "format", JSON_FORMAT, "cuport", VERSION, "command",
                command, "summary", report->summary, "failures", "rules", "files");
  report->files = array_at(report->document, "files");
  return true;
}

static bool goes_to_file(const Report *report) {
  return report->output && !g_str_equal(report->output, "-");
}

bool report_check_output(const Report *report, GError **error) {
  if (report->baseline)
    guard_input(report->baseline_path, "the baseline");
  return !goes_to_file(report) || guard_allows_data(report->output, error);
}

void report_set_title(Report *report, const char *title) {
  if (report_is(report, "html"))
    json_object_set_new(report->document, "title", json_text(title, -1));
}

json_t *report_file(Report *report, const char *path, const char *status) {
  g_autofree char *uri = g_uri_escape_string(path, "/", FALSE);
  json_t *file = json_pack("{so ss ss si si s[]}", "path", json_text(path, -1), "uri", uri,
                           "status", status, "errors", 0, "warnings", 0, "findings");
  report->place = (Place){0};
  json_array_append_new(report->files, file);
  return file;
}

// A byte that is not UTF-8 counts as one character, as its replacement does.
static void advance(Place *place, const Lines *lines, guint offset) {
  guint line = lines_find(lines, offset);
  if (!place->column || line != place->line || offset < place->offset) {
    bool has_mark = line == 0 && offset >= 3 && memcmp(lines->text, "\xEF\xBB\xBF", 3) == 0;
    *place = (Place){has_mark ? 3 : lines->starts[line], line, 1};
  }
  for (; place->offset < offset; place->column++) {
    const char *at = lines->text + place->offset;
    bool is_valid = (gint32)g_utf8_get_char_validated(at, offset - place->offset) >= 0;
    place->offset += is_valid ? g_utf8_next_char(at) - at : 1;
  }
}

json_t *report_region(Report *report, const Lines *lines, Range range) {
  advance(&report->place, lines, range.begin);
  Place begin = report->place, end = begin;
  advance(&end, lines, range.end);
  return json_pack("{si si si si}", "line", begin.line + 1, "column", begin.column, "end_line",
                   end.line + 1, "end_column", end.column);
}

static json_t *excerpt_of(const Lines *lines, guint offset) {
  guint line = lines_find(lines, offset);
  if (line == lines->count)
    return json_string("");
  guint begin = MAX(lines->starts[line], offset - MIN(offset, EXCERPT_BYTES / 2));
  g_autofree char *text =
      g_strndup(lines->text + begin, MIN(lines_text_end(lines, line) - begin, EXCERPT_BYTES));
  return json_text(g_strstrip(text), -1);
}

static void count_under_rule(Report *report, const char *name, const char *counter) {
  json_t *rule = object_at(object_at(report->document, "rules"), name);
  if (json_object_size(rule) == 0) {
    g_autofree char *explanation = embedded_rule_text(name);
    json_object_update_new(rule, json_pack("{si si ss}", "errors", 0, "warnings", 0, "explanation",
                                           explanation ? explanation : name));
  }
  add_to(rule, counter, 1);
}

bool report_finding(Report *report, json_t *file, const Lines *lines, const Finding *finding,
                    const char *fingerprint) {
  if (report->baseline &&
      baseline_take(report->baseline, text_at(file, "uri"), finding->rule, fingerprint)) {
    add_to(report->summary, "in_baseline", 1);
    return false;
  }
  bool is_error = finding->severity == SEVERITY_ERROR;
  json_t *entry = report_region(report, lines, finding->range);
  json_object_update_new(
      entry, json_pack("{ss ss so so so ss}", "rule", finding->rule, "severity",
                       is_error ? "error" : "warning", "message", json_text(finding->message, -1),
                       "advice", json_text(finding->advice, -1), "excerpt",
                       excerpt_of(lines, finding->range.begin), "fingerprint", fingerprint));
  if (finding->condition && *finding->condition)
    json_object_set_new(entry, "condition", json_text(finding->condition, -1));
  if (is_error && *text_at(entry, "condition"))
    add_to(object_at(report->summary, "errors_by_condition"), text_at(entry, "condition"), 1);
  json_array_append_new(array_at(file, "findings"), entry);
  const char *counter = is_error ? "errors" : "warnings";
  add_to(file, counter, 1);
  add_to(report->summary, counter, 1);
  count_under_rule(report, finding->rule, counter);
  return true;
}

void report_failure(Report *report, const char *message) {
  g_autoptr(GString) text = g_string_new("");
  append_printable(text, message);
  complain("%s", text->str);
  json_array_append_new(array_at(report->document, "failures"), json_text(message, -1));
}

static int compare_risks(const void *a, const void *b) {
  const json_t *left = *(json_t *const *)a, *right = *(json_t *const *)b;
  for (const char *const *key = (const char *[]){"errors", "warnings", "lines_to_read", NULL}; *key;
       key++)
    if (number_at(left, *key) != number_at(right, *key))
      return number_at(left, *key) > number_at(right, *key) ? -1 : 1;
  return 0;
}

ExitStatus report_finish(Report *report, const char *opening, const char *closing) {
  json_sort(report->files, compare_risks);
  bool is_text = report_is(report, "text");
  GString *text = g_string_new(is_text ? opening : "");
  format_of(report)(text, report->document);
  g_string_append(text, is_text ? closing : "");
  g_autoptr(GBytes) bytes = g_string_free_to_bytes(text);
  g_autoptr(GError) error = NULL;
  if (goes_to_file(report) ? !named_output_write(report->output, bytes, &error)
                           : !write_standard_output(bytes, &error))
    return complain("%s", error->message);
  if (json_array_size(array_at(report->document, "failures")))
    return EXIT_TROUBLE;
  return fail_on_status(report_is(report, "baseline") ? "never" : report->fail_on,
                        number_at(report->summary, "errors"),
                        number_at(report->summary, "warnings"));
}

void report_clear(Report *report) {
  g_free(report->format);
  g_free(report->output);
  g_free(report->fail_on);
  g_free(report->baseline_path);
  g_clear_pointer(&report->baseline, baseline_free);
  json_decref(report->document);
}
