#include "build_files/porter.h"

char *porter_text(const Porter *porter, Range range) {
  return g_strndup(porter->changes->source->text + range.begin, range.end - range.begin);
}

bool porter_mentions(const Porter *porter, Range range, const char *text) {
  return memmem(porter->changes->source->text + range.begin, range.end - range.begin, text,
                strlen(text));
}

bool file_mentions(const Porter *porter, const char *text) {
  return porter_mentions(porter, (Range){0, porter->changes->source->size}, text);
}

const GRegex *pattern_compiled(const char *pattern) {
  static GHashTable *kept;
  if (!kept)
    kept = g_hash_table_new(NULL, NULL);
  GRegex *regex = g_hash_table_lookup(kept, pattern);
  if (!regex) {
    regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    g_hash_table_insert(kept, (char *)pattern, regex);
  }
  return regex;
}

Range porter_find(const Porter *porter, Range range, const char *pattern) {
  g_autoptr(GMatchInfo) match = NULL;
  int begin = 0, end = 0;
  if (g_regex_match_full(pattern_compiled(pattern), porter->changes->source->text, range.end,
                         (int)range.begin, 0, &match, NULL))
    g_match_info_fetch_pos(match, 0, &begin, &end);
  return (Range){begin, end};
}

Range file_find(const Porter *porter, const char *pattern) {
  return porter_find(porter, (Range){0, porter->changes->source->size}, pattern);
}

bool text_matches(const char *text, const char *pattern) {
  return g_regex_match(pattern_compiled(pattern), text, 0, NULL);
}

void adapt(Porter *porter, Range range, const char *reason, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *text = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  porter->changes->reason = reason;
  edit(porter->changes, range, EDIT_ADAPTED, "%s", text);
  porter->changes->reason = NULL;
}

void warn_once(Porter *porter, Range range, const char *rule, const char *advice,
               const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *message = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  report(porter->changes, range, SEVERITY_WARNING, rule, advice, "%s", message);
  report_only_once(porter->changes, range);
}

void report_flag_left(Porter *porter, Range rest, guint first_edit, guint first_finding) {
  Changes *changes = porter->changes;
  for (Range flag;
       changes->findings->len == first_finding && (flag = porter_find(porter, rest, NVCC_FLAG)).end;
       rest.begin = flag.end) {
    bool is_edited = false;
    for (guint i = first_edit; i < changes->edits->len; i++) {
      Range edited = g_array_index(changes->edits, Edit, i).range;
      is_edited |= edited.begin < flag.end && flag.begin < edited.end;
    }
    if (!is_edited)
      report(changes, flag, SEVERITY_ERROR, "build-flag",
             "Write it as a word of its own in nvcc's command or flags, and port again.",
             "this flag of nvcc's is left as it is, and the HIP compiler would refuse it");
  }
}

void carry_part(const Porter *porter, const char *part) {
  g_hash_table_add(porter->changes->parts, g_strdup(part));
}

static bool is_edited(const Changes *changes, Range range) {
  FOR_EACH (const Edit, each, changes->edits)
    if (each->range.begin < range.end && each->range.end > range.begin)
      return true;
  return false;
}

void put_under_switch(Porter *porter, Range range, guint first_edit, const char *const lines[3]) {
  Changes *changes = porter->changes;
  if (changes->edits->len == first_edit)
    return;
  const char *newline = changes->source->newline;
  const char *ending = changes->source->text[range.end - 1] == '\n' ? "" : newline;
  g_autofree char *ported = changes_render(changes, range);
  g_array_set_size(changes->edits, first_edit);
  if (is_edited(changes, range)) {
    report(changes, range, SEVERITY_ERROR, "build-flag",
           "Give each command a line of its own, and port again.",
           "a second command on this line is left as it is");
    return;
  }
  // One edit, so that the next statement's copy takes in nothing of this one.
  g_autofree char *original = porter_text(porter, range);
  adapt(porter, range,
        "The statement stands once for each vendor, and " VENDOR_SWITCH " picks one.",
        "%s%s%s%s%s%s%s%s%s%s", lines[0], newline, ported, ending, lines[1], newline, original,
        ending, lines[2], newline);
}

char *default_gpus(const Settings *settings, const char *separator) {
  char **chosen = settings->architectures;
  return chosen && *chosen ? g_strjoinv(separator, chosen) : g_strdup(DEFAULT_GPU);
}
