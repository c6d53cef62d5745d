// It reads bytes and no tokens, so that it serves sources and build files alike.
#include "edits/triage.h"

#include "base/embedded.h"

#define ALLOW "(?://|/\\*|#)[/*!< \\t]*cuport: *allow +([-\\w, ]+)"

static bool is_named(char **names, const char *rule) {
  return names && g_strv_contains((const char *const *)names, rule);
}

static bool line_allows(const Lines *lines, guint line, const char *pattern, const char *rule) {
  g_autofree char *text = lines_copy(lines, line, line + 1);
  if (!strstr(text, "cuport:"))
    return false;
  g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  g_autofree char *rules =
      g_regex_match(regex, text, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
  return in_list(rule, rules);
}

// The comment is on the finding's line, or alone on the one above.
static bool is_allowed(const Lines *lines, const Finding *finding) {
  guint line = lines_find(lines, finding->range.begin);
  return line_allows(lines, line, ALLOW, finding->rule) ||
         (line > 0 && line_allows(lines, line - 1, "^\\s*" ALLOW, finding->rule));
}

bool triage_finding(Finding *finding, const Lines *lines, const Settings *settings) {
  if (is_named(settings->error_rules, finding->rule))
    finding->severity = SEVERITY_ERROR;
  return !is_named(settings->disabled_rules, finding->rule) && !is_allowed(lines, finding);
}

static void apply_switches(GArray *findings, const Lines *lines, const Settings *settings) {
  guint kept = 0;
  FOR_EACH (Finding, finding, findings)
    if (triage_finding(finding, lines, settings))
      g_array_index(findings, Finding, kept++) = *finding;
  g_array_set_size(findings, kept);
}

// The finding is why, so the edit's reason says so.
static void raise_to_review(Result *result, Edit *each, const Finding *finding) {
  bool has_reason = each->reason && *each->reason;
  if (each->class == EDIT_REVIEW && has_reason)
    return;
  g_autofree char *reason =
      g_strdup_printf("%s%s" FINDING_REASON "%s.", has_reason ? each->reason : "",
                      has_reason ? " " : "", finding->message);
  each->class = EDIT_REVIEW;
  each->reason = g_string_chunk_insert_const(result->strings, reason);
}

static void mark_for_review(Result *result, const Lines *lines) {
  g_autofree const Finding **worst = g_new0(const Finding *, lines->count + 1); // by line
  FOR_EACH (const Finding, finding, result->findings) {
    const Finding **slot = &worst[lines_find(lines, finding->range.begin)];
    if (!*slot || finding->severity > (*slot)->severity)
      *slot = finding;
  }
  FOR_EACH (Edit, each, result->edits) {
    Range range = each->range;
    bool adds_lines = range.begin == range.end && g_str_has_suffix(each->text, "\n");
    guint last = lines_find(lines, range.end - (range.end > range.begin));
    for (guint line = lines_find(lines, range.begin); line <= last && !adds_lines; line++)
      if (worst[line])
        raise_to_review(result, each, worst[line]);
  }
}

void triage(Result *result, const Settings *settings) {
  if (result->findings->len == 0 || !result->original)
    return;
  g_auto(Lines) lines = lines_split(result->original);
  apply_switches(result->findings, &lines, settings);
  mark_for_review(result, &lines);
}

bool check_rule_names(char *const *names, GError **error) {
  for (; names && *names; names++) {
    g_autofree char *text = embedded_rule_text(*names);
    if (!text)
      return fail(error, "'%s' is no rule's name", *names);
  }
  return true;
}
