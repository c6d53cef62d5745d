// The SARIF 2.1.0 format, within the limits of GitHub's code scanning. A finding's fix is the
// port's edits on its line. Each file that the port changes also gets one note, whose fix is all of
// its edits, and which gives the reasons for those that are not mechanical.
//
// GitHub's own fingerprint, primaryLocationLineHash, is left to its upload action, which warns of
// every value that it did not compute itself.
#include "base/embedded.h"
#include "review/formats.h"

#define SCHEMA                                                                                     \
  "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
#define NOTE_RULE "ported-file"
#define ROOT "%SRCROOT%"

enum { MOST_RESULTS = 25000, MOST_DESCRIPTION_BYTES = 1000, MOST_EDITS_ON_A_LINE = 32 };
enum { MOST_RELATED = 999, MOST_REASONS = 20 };

// Braces would make a placeholder, and "](" the middle of a link.
static json_t *message(const char *words) {
  g_autoptr(GString) text = g_string_new(words);
  g_string_replace(text, "{", "{{", 0);
  g_string_replace(text, "}", "}}", 0);
  g_string_replace(text, "](", "] (", 0);
  return json_pack("{so}", "text", json_text(text->str, -1));
}

static json_t *artifact(const json_t *file) {
  return json_pack("{ss ss}", "uri", text_at(file, "uri"), "uriBaseId", ROOT);
}

static json_t *region(const json_t *place) {
  return json_pack("{sO sO sO sO}", "startLine", json_object_get(place, "line"), "startColumn",
                   json_object_get(place, "column"), "endLine", json_object_get(place, "end_line"),
                   "endColumn", json_object_get(place, "end_column"));
}

// Of the file's edits with these indexes.
static json_t *fixes(const json_t *file, size_t first, size_t end, const char *description) {
  json_t *replacements = json_array();
  for (size_t i = first; i < end; i++) {
    const json_t *each = json_array_get(json_object_get(file, "edits"), i);
    json_t *replacement = json_pack("{so s{ss}}", "deletedRegion", region(each), "insertedContent",
                                    "text", text_at(each, "text"));
    if (*text_at(each, "reason"))
      json_object_set(object_at(replacement, "properties"), "reason",
                      json_object_get(each, "reason"));
    json_array_append_new(replacements, replacement);
  }
  return json_pack("[{so s[{so so}]}]", "description", message(description), "artifactChanges",
                   "artifactLocation", artifact(file), "replacements", replacements);
}

static size_t first_edit_from(const json_t *edits, size_t index, long line) {
  while (index < json_array_size(edits) && number_at(json_array_get(edits, index), "line") < line)
    index++;
  return index;
}

static json_t *result(const json_t *file, const json_t *place, const char *rule, const char *level,
                      const char *words, const char *fingerprint) {
  return json_pack("{ss ss so s[{s{so so}}] s{ss}}", "ruleId", rule, "level", level, "message",
                   message(words), "locations", "physicalLocation", "artifactLocation",
                   artifact(file), "region", region(place), "partialFingerprints", "cuport/v1",
                   fingerprint);
}

// Findings and edits both come in the order of their lines. Copies of a line are numbered.
static void add_findings(json_t *results, json_t *file) {
  const json_t *edits = json_object_get(file, "edits");
  g_autoptr(json_t) copies = json_object();
  size_t first = 0, end = 0;
  FOR_EACH_JSON (finding, array_at(file, "findings")) {
    const char *rule = text_at(finding, "rule"), *line = text_at(finding, "fingerprint");
    add_to(object_at(copies, rule), line, 1);
    g_autofree char *fingerprint =
        g_strdup_printf("%s:%ld", line, number_at(object_at(copies, rule), line));
    g_autofree char *words =
        g_strjoin(". ", text_at(finding, "message"), text_at(finding, "advice"), NULL);
    json_t *entry = result(file, finding, rule, text_at(finding, "severity"), words, fingerprint);
    first = first_edit_from(edits, first, number_at(finding, "line"));
    end = first_edit_from(edits, end, number_at(finding, "line") + 1);
    if (first < end && end - first <= MOST_EDITS_ON_A_LINE)
      json_object_set_new(
          entry, "fixes",
          fixes(file, first, end, "Port this line; the finding still needs a look."));
    json_array_append_new(results, entry);
  }
}

// Each edit that has a reason is a related location. The message has each reason once, with a link
// to its first edit, since viewers show only the locations that it links to.
static void add_reasons(json_t *note, const json_t *file) {
  json_t *opening = json_object_get(note, "message");
  g_autoptr(GString) text = g_string_new(text_at(opening, "text"));
  g_autoptr(json_t) told = json_object();
  FOR_EACH_JSON (each, json_object_get(file, "edits")) {
    const char *reason = text_at(each, "reason");
    if (!*reason || json_array_size(array_at(note, "relatedLocations")) == MOST_RELATED)
      continue;
    json_t *related = array_at(note, "relatedLocations"), *words = message(reason);
    int id = (int)json_array_size(related) + 1;
    json_array_append_new(related, json_pack("{si s{so so} so}", "id", id, "physicalLocation",
                                             "artifactLocation", artifact(file), "region",
                                             region(each), "message", words));
    if (json_object_get(told, reason) || json_object_size(told) == MOST_REASONS)
      continue;
    add_to(told, reason, 1);
    g_string_append_printf(text, "\n[Line %ld](%d), %s: %s", number_at(each, "line"), id,
                           text_at(each, "class"), text_at(words, "text"));
  }
  json_object_set_new(opening, "text", json_string(text->str));
}

static void add_note(json_t *results, const json_t *file) {
  const json_t *edits = json_object_get(file, "edits");
  if (json_array_size(edits) == 0)
    return;
  json_t *entry = result(file, json_array_get(edits, 0), NOTE_RULE, "note",
                         "The port changes this file.", "file");
  json_object_set_new(entry, "fixes", fixes(file, 0, json_array_size(edits), "Port this file."));
  add_reasons(entry, file);
  json_array_append_new(results, entry);
}

static int rank_of(const void *result) {
  const char *level = text_at(*(json_t *const *)result, "level");
  return g_str_equal(level, "error") ? 0 : g_str_equal(level, "warning") ? 1 : 2;
}

static int compare_levels(const void *a, const void *b) { return rank_of(a) - rank_of(b); }

// Returns how many of the mildest it left out.
static size_t keep_the_worst(json_t *results) {
  size_t count = json_array_size(results);
  json_sort(results, compare_levels);
  while (json_array_size(results) > MOST_RESULTS)
    json_array_remove(results, json_array_size(results) - 1);
  return count - json_array_size(results);
}

// The manual's links lead nowhere from a report, so they become their text.
static json_t *describe_rule(const char *name) {
  g_autofree char *section = embedded_rule_text(name);
  g_autoptr(GRegex) link = g_regex_new("\\[([^]]+)\\]\\([\\w./#-]+\\)", 0, 0, NULL);
  g_autofree char *markdown =
      g_regex_replace(link, section ? section : name, -1, 0, "\\1", 0, NULL);
  const char *gap = strstr(markdown, "\n\n");
  size_t length = gap ? (size_t)(gap - markdown) : strlen(markdown);
  g_autofree char *opening =
      g_strdelimit(g_strndup(markdown, MIN(length, MOST_DESCRIPTION_BYTES)), "\n", ' ');
  const char *stop = strstr(opening, ". ");
  g_autofree char *sentence = g_strndup(opening, stop ? (size_t)(stop + 1 - opening) : length);
  return json_pack("{ss so so s{ss ss}}", "id", name, "shortDescription", message(sentence),
                   "fullDescription", message(opening), "help", "text", markdown, "markdown",
                   markdown);
}

static json_t *describe_rules(json_t *results) {
  g_autoptr(json_t) indexes = json_object();
  json_t *rules = json_array();
  FOR_EACH_JSON (each, results) {
    const char *name = text_at(each, "ruleId");
    if (!json_object_get(indexes, name)) {
      add_to(indexes, name, (long)json_array_size(rules));
      json_array_append_new(rules, describe_rule(name));
    }
    add_to(each, "ruleIndex", number_at(indexes, name));
  }
  return rules;
}

static void add_notice(json_t *notices, const char *level, const char *words) {
  json_array_append_new(notices, json_pack("{ss so}", "level", level, "message", message(words)));
}

static json_t *invocation(json_t *document, size_t left_out) {
  json_t *notices = json_array(), *failures = array_at(document, "failures");
  FOR_EACH_JSON (failure, failures)
    add_notice(notices, "error", json_string_value(failure));
  g_autofree char *words =
      g_strdup_printf("%zu results do not fit; --format json has them all.", left_out);
  if (left_out)
    add_notice(notices, "warning", words);
  return json_pack("{sb so}", "executionSuccessful", json_array_size(failures) == 0,
                   "toolExecutionNotifications", notices);
}

void format_sarif(GString *text, json_t *document) {
  json_t *results = json_array();
  FOR_EACH_JSON (file, array_at(document, "files")) {
    add_findings(results, file);
    add_note(results, file);
  }
  size_t left_out = keep_the_worst(results);
  json_t *driver = json_pack("{ss ss so}", "name", "cuport", "version", text_at(document, "cuport"),
                             "rules", describe_rules(results));
  json_t *root = message("The top of the repository, or else the folder that paths count from.");
  json_t *run =
      json_pack("{s{so} s[o] s{s{so}} ss ss so}", "tool", "driver", driver, "invocations",
                invocation(document, left_out), "originalUriBaseIds", ROOT, "description", root,
                "defaultEncoding", "UTF-8", "columnKind", "unicodeCodePoints", "results", results);
  g_autoptr(json_t) log =
      json_pack("{ss ss s[o]}", "$schema", SCHEMA, "version", "2.1.0", "runs", run);
  json_append(text, log, JSON_COMPACT);
}
