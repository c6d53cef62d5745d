#include "review/baseline.h"

#include "base/lines.h"
#include "files/read.h"

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"
#define HEADING "cuport-baseline 1"

enum { FINGERPRINT_LENGTH = 16 };

struct Baseline {
  GHashTable *counts; // by entry
};

static bool is_entry(const char *line) {
  const char *last = strrchr(line, ' ');
  return last && last > strchr(line, ' ') && strlen(last + 1) == FINGERPRINT_LENGTH &&
         strspn(last + 1, "0123456789abcdef") == FINGERPRINT_LENGTH;
}

static guint count_of(const Baseline *baseline, const char *entry) {
  return GPOINTER_TO_UINT(g_hash_table_lookup(baseline->counts, entry));
}

static bool load(Baseline *baseline, const char *path, GError **error) {
  g_autoptr(GBytes) bytes = read_file(path, error);
  if (!bytes)
    return false;
  g_auto(Lines) lines = lines_split(bytes);
  g_autofree char *heading = g_strstrip(lines_copy(&lines, 0, 1));
  if (!g_str_equal(heading + (g_str_has_prefix(heading, BYTE_ORDER_MARK) ? 3 : 0), HEADING))
    return fail(error, "%s: its first line is not '" HEADING "', so it is %s", path,
                g_regex_match_simple("^cuport-baseline \\d+$", heading, G_REGEX_RAW, 0)
                    ? "from a later cuport"
                    : "no baseline");
  for (guint i = 1; i < lines.count; i++) {
    g_autofree char *line = g_strchomp(lines_copy(&lines, i, i + 1));
    if (!*line || *line == '#')
      continue;
    if (!is_entry(line))
      return fail(error, "%s:%u: expected 'PATH RULE FINGERPRINT'", path, i + 1);
    g_hash_table_insert(baseline->counts, g_strdup(line),
                        GUINT_TO_POINTER(count_of(baseline, line) + 1));
  }
  return true;
}

Baseline *baseline_read(const char *path, GError **error) {
  Baseline *baseline = g_new(Baseline, 1);
  baseline->counts = string_set_new();
  if (!load(baseline, path, error))
    g_clear_pointer(&baseline, baseline_free);
  return baseline;
}

void baseline_free(Baseline *baseline) {
  g_hash_table_unref(baseline->counts);
  g_free(baseline);
}

bool baseline_take(Baseline *baseline, const char *uri, const char *rule, const char *fingerprint) {
  char *entry = baseline_entry(uri, rule, fingerprint);
  guint count = count_of(baseline, entry);
  g_hash_table_insert(baseline->counts, entry, GUINT_TO_POINTER(count - (count > 0)));
  return count > 0;
}

char *baseline_fingerprint(const char *code) {
  g_autoptr(GString) bare = g_string_new("");
  for (; *code; code++)
    if (!g_ascii_isspace(*code))
      g_string_append_c(bare, *code);
  char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, bare->str, -1);
  digest[FINGERPRINT_LENGTH] = '\0';
  return digest;
}

char *baseline_entry(const char *uri, const char *rule, const char *fingerprint) {
  return g_strjoin(" ", uri, rule, fingerprint, NULL);
}

void baseline_append(GString *text, GPtrArray *entries) {
  g_ptr_array_sort(entries, compare_strings);
  g_string_append(text, HEADING "\n");
  FOR_EACH_POINTER (const char, entry, entries)
    g_string_append_printf(text, "%s\n", entry);
}
