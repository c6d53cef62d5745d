#include "twins/verdicts.h"

#include "edits/triage.h"
#include "review/rows.h"

enum { QUOTED_BYTES = 200 };

Verdicts verdicts_start(const Comparison *comparison, Report *report, GString *text) {
  const char *statuses[] = {"equal", "only-hip", "only-cuda", "differing", NULL};
  json_object_set_new(report->summary, "files_by_status", json_counters(statuses));
  add_to(report->summary, "lines_to_read", 0);
  const char *cuda = comparison->halves[OLD].operand, *hip = comparison->halves[NEW].operand;
  size_t shared = 0; // the folders that both start with
  for (size_t i = 0; cuda[i] && cuda[i] == hip[i]; i++)
    shared = cuda[i] == '/' && cuda[i + 1] && hip[i + 1] ? i + 1 : shared;
  g_autofree char *title = g_strjoin(" and ", cuda + shared, hip + shared, NULL);
  report_set_title(report, title);
  return (Verdicts){comparison, report, text};
}

// As the user would name it: for a revision, REVISION:PATH.
static char *label_of(const Verdicts *verdicts, Side side, const Item *item) {
  const Half *half = &verdicts->comparison->halves[side];
  if (!half->revision.top)
    return g_strdup(item->path);
  return g_strdup_printf("%.*s:%s", (int)strcspn(half->operand, ":"), half->operand,
                         path_below(item->absolute, half->revision.top));
}

static void name_side(const Verdicts *verdicts, json_t *file, Side side, const Item *item) {
  g_autofree char *label = label_of(verdicts, side, item);
  json_object_set_new(file, side == OLD ? "cuda" : "hip", json_text(label, -1));
}

static json_t *add_file(const Verdicts *verdicts, Side side, const Item *item, const char *status) {
  const Half *half = &verdicts->comparison->halves[side];
  g_autofree char *folder = half->revision.top
                                ? g_strdup(path_below(half->plan->root, half->revision.top))
                                : plan_published_root(half->plan);
  g_autofree char *path = g_build_filename(folder, item->relative, NULL);
  json_t *file = report_file(verdicts->report, path, status);
  add_to(object_at(verdicts->report->summary, "files_by_status"), status, 1);
  name_side(verdicts, file, side, item);
  return file;
}

static bool add_finding(const Verdicts *verdicts, json_t *file, const Lines *lines, Finding finding,
                        const char *code) {
  g_autofree char *fingerprint = baseline_fingerprint(code);
  return triage_finding(&finding, lines, verdicts->comparison->job.settings) &&
         report_finding(verdicts->report, file, lines, &finding, fingerprint);
}

static char *describe(const char *label, guint line, const char *ported) {
  g_autofree char *quoted = g_strstrip(g_strndup(ported, MIN(strcspn(ported, "\n"), QUOTED_BYTES)));
  return *quoted ? g_strdup_printf("%s:%u, ported, has: %s", label, line + 1, quoted)
                 : g_strdup_printf("%s has nothing for this", label);
}

static bool add_change(const Verdicts *verdicts, json_t *file, const Delta *delta,
                       const Change *change) {
  const Lines *hip = &delta->text[NEW];
  Range old = change->lines[OLD], new = change->lines[NEW];
  g_autofree char *old_code = lines_copy(&delta->text[OLD], old.begin, old.end);
  g_autofree char *new_code = lines_copy(hip, new.begin, new.end);
  g_autofree char *code = g_strconcat(old_code, "=>", new_code, NULL);
  g_autofree char *message = describe(text_at(file, "cuda"), old.begin, old_code);
  // What is missing at the end is reported on the last line, since no viewer shows one past it.
  guint begin = new.begin &&new.begin == hip->count ? lines_text_end(hip, new.begin - 1)
                                                    : hip->starts[new.begin];
  Finding finding = {{begin, new.begin < new.end ? lines_text_end(hip, new.end - 1) : begin},
                     SEVERITY_ERROR,
                     "twin-difference",
                     .message = message,
                     .advice = "Make the twins agree, or accept the difference in a baseline."};
  if (!add_finding(verdicts, file, hip, finding, code))
    return false;
  long count = old.end - old.begin + new.end - new.begin;
  add_to(file, "lines_to_read", count);
  add_to(verdicts->report->summary, "lines_to_read", count);
  return true;
}

static void add_diff(const Verdicts *verdicts, json_t *file, const Delta *delta) {
  g_autofree char *old = unified_path("", text_at(file, "cuda"));
  g_autofree char *new = unified_path("", text_at(file, "hip"));
  const Report *report = verdicts->report;
  if (report_is(report, "html")) {
    if (delta->changes->len)
      json_object_set_new(file, "rows", rows_of(delta));
  } else if (report_is(report, "text")) {
    unified_append(verdicts->text, delta, old, new,
                   verdicts->comparison->coloured && !report->output);
  } else {
    g_autoptr(GString) diff = g_string_new("");
    unified_append(diff, delta, old, new, false);
    json_object_set_new(file, "diff", json_text(diff->str, -1));
  }
}

void verdict_on_pair(const Verdicts *verdicts, const Item *cuda, const Item *hip, Delta *delta) {
  json_t *file = add_file(verdicts, NEW, hip, delta->changes->len ? "differing" : "equal");
  name_side(verdicts, file, OLD, cuda);
  add_to(file, "lines_to_read", 0);
  guint kept = 0;
  FOR_EACH (const Change, change, delta->changes)
    if (add_change(verdicts, file, delta, change))
      g_array_index(delta->changes, Change, kept++) = *change;
  g_array_set_size(delta->changes, kept);
  add_diff(verdicts, file, delta);
}

void verdict_on_unpaired(const Verdicts *verdicts, Side side, const Item *item) {
  json_t *file = add_file(verdicts, side, item, side == OLD ? "only-cuda" : "only-hip");
  g_autoptr(GBytes) nothing = g_bytes_new_static("", 0);
  g_auto(Lines) lines = lines_split(nothing);
  Finding finding = {{0, 0},
                     SEVERITY_WARNING,
                     "unpaired-file",
                     .message =
                         side == OLD ? "this file has no HIP twin" : "this file has no CUDA twin",
                     .advice = "If its twin has another name, give --rename or --ext."};
  if (!add_finding(verdicts, file, &lines, finding, "") || !report_is(verdicts->report, "text"))
    return;
  g_string_append_printf(verdicts->text, "Only in %s: ", side == OLD ? "CUDA" : "HIP");
  append_printable(verdicts->text, text_at(file, side == OLD ? "cuda" : "hip"));
  g_string_append_c(verdicts->text, '\n');
}
