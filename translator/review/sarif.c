// The SARIF 2.1.0 format. A finding's fix is the port's edits on its line. Each file that the port
// changes also gets one note, whose fix is all of its edits.
#include "base/embedded.h"
#include "review/formats.h"

#define SCHEMA                                                                                     \
  "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
#define NOTE_RULE "ported-file"

static json_t *message(const char *text) { return json_pack("{ss}", "text", text); }

static json_t *artifact(const json_t *file) {
  g_autofree char *uri = g_uri_escape_string(text_at(file, "path"), "/", FALSE);
  return json_pack("{ss ss}", "uri", uri, "uriBaseId", "%SRCROOT%");
}

static json_t *region(const json_t *place) {
  return json_pack("{sO sO sO sO}", "startLine", json_object_get(place, "line"), "startColumn",
                   json_object_get(place, "column"), "endLine", json_object_get(place, "end_line"),
                   "endColumn", json_object_get(place, "end_column"));
}

// The edits that start on `line`, or all if that is 0. NULL if there are none.
static json_t *fixes(const json_t *file, long line) {
  g_autoptr(json_t) replacements = json_array();
  FOR_EACH_JSON (each, json_object_get(file, "edits"))
    if (!line || number_at(each, "line") == line)
      json_array_append_new(replacements,
                            json_pack("{so so}", "deletedRegion", region(each), "insertedContent",
                                      message(text_at(each, "text"))));
  if (json_array_size(replacements) == 0)
    return NULL;
  return json_pack(
      "[{so s[{so sO}]}]", "description",
      message(line ? "Port this line; the finding still needs a look." : "Port this file."),
      "artifactChanges", "artifactLocation", artifact(file), "replacements", replacements);
}

static json_t *result(const json_t *file, const json_t *place, const char *rule, const char *level,
                      const char *text, json_t *fix) {
  return json_pack("{ss ss so s[{s{so so}}] so*}", "ruleId", rule, "level", level, "message",
                   message(text), "locations", "physicalLocation", "artifactLocation",
                   artifact(file), "region", region(place), "fixes", fix);
}

// In a message, brackets would make a link and braces a placeholder.
static char *words_of(const json_t *finding) {
  GString *text = g_string_new("");
  g_string_printf(text, "%s. %s", text_at(finding, "message"), text_at(finding, "advice"));
  static const char *const escapes[][2] = {{"[", "\\["}, {"]", "\\]"}, {"{", "{{"}, {"}", "}}"}};
  for (size_t i = 0; i < G_N_ELEMENTS(escapes); i++)
    g_string_replace(text, escapes[i][0], escapes[i][1], 0);
  return g_string_free(text, FALSE);
}

static void add_results(json_t *results, json_t *file) {
  FOR_EACH_JSON (finding, array_at(file, "findings")) {
    g_autofree char *words = words_of(finding);
    json_t *entry = result(file, finding, text_at(finding, "rule"), text_at(finding, "severity"),
                           words, fixes(file, number_at(finding, "line")));
    json_object_set(object_at(entry, "partialFingerprints"), "cuport/v1",
                    json_object_get(finding, "fingerprint"));
    json_array_append_new(results, entry);
  }
  const json_t *first = json_array_get(json_object_get(file, "edits"), 0);
  if (first)
    json_array_append_new(results, result(file, first, NOTE_RULE, "note",
                                          "The port changes this file.", fixes(file, 0)));
}

static json_t *describe_rule(const char *name) {
  g_autofree char *text = embedded_rule_text(name);
  g_autofree char *plain = g_strdelimit(g_strdup(text ? text : name), "\n", ' ');
  char *example = strstr(plain, "  ```");
  if (example)
    *example = '\0';
  const char *stop = strstr(plain, ". ");
  g_autofree char *sentence = stop ? g_strndup(plain, stop + 1 - plain) : g_strdup(plain);
  return json_pack("{ss so so s{ss ss*}}", "id", name, "shortDescription", message(sentence),
                   "fullDescription", message(plain), "help", "text", plain, "markdown", text);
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

static json_t *invocation(json_t *document) {
  json_t *notices = json_array();
  FOR_EACH_JSON (failure, array_at(document, "failures"))
    json_array_append_new(notices,
                          json_pack("{ss s{sO}}", "level", "error", "message", "text", failure));
  return json_pack("{sb so}", "executionSuccessful", json_array_size(notices) == 0,
                   "toolExecutionNotifications", notices);
}

void format_sarif(GString *text, json_t *document) {
  json_t *results = json_array();
  FOR_EACH_JSON (file, array_at(document, "files"))
    add_results(results, file);
  json_t *driver = json_pack("{ss ss so}", "name", "cuport", "version", text_at(document, "cuport"),
                             "rules", describe_rules(results));
  g_autoptr(json_t) log =
      json_pack("{ss ss s[{s{so} s[o] ss so}]}", "$schema", SCHEMA, "version", "2.1.0", "runs",
                "tool", "driver", driver, "invocations", invocation(document), "columnKind",
                "unicodeCodePoints", "results", results);
  json_append(text, log, JSON_COMPACT);
}
