// The Markdown format, for a pull request's comment. Whatever comes from the sources stands in
// a code span or block, where it can be neither markup nor a mention. Entries go in whole, the
// worst first, as long as they fit.
#include "review/formats.h"
#include "review/overview.h"
#include "writers/console.h"

// GitHub takes 65,536 characters. The rest is room for the closing line and the poster's own.
enum { MOST_BYTES = 60000, MOST_ROWS = 10, MOST_SPAN_BYTES = 400 };

// More backticks than the text has in a row.
static char *fence_for(const char *text, size_t least) {
  for (; (text = strchr(text, '`')); text += strspn(text, "`"))
    least = MAX(least, strspn(text, "`") + 1);
  return g_strnfill(least, '`');
}

static void append_span(GString *text, const char *content, bool in_table) {
  g_autofree char *cut = g_utf8_make_valid(content, (gssize)strnlen(content, MOST_SPAN_BYTES));
  g_autofree char *fence = fence_for(cut, 1);
  g_autoptr(GString) inner = g_string_new("");
  append_printable(inner, cut);
  if (in_table)
    g_string_replace(inner, "|", "\\|", 0);
  const char *blank = fence[1] ? " " : "";
  g_string_append_printf(text, "%s%s%s%s%s", fence, blank, inner->str, blank, fence);
}

static void append_cells(GString *text, char **cells, guint spans) {
  for (guint i = 0; cells[i]; i++) {
    g_string_append(text, "| ");
    if (i < spans)
      append_span(text, cells[i], true);
    g_string_append_printf(text, "%s ", i < spans ? "" : cells[i]);
  }
  g_string_append(text, "|\n");
}

static void append_grid(GString *text, const Grid *grid) {
  char **headings = grid->rows->pdata[0];
  append_cells(g_string_append_c(text, '\n'), headings, 0);
  for (guint i = 0; headings[i]; i++)
    g_string_append(text, i < grid->labels ? "|---" : "|--:");
  g_string_append(text, "|\n");
  for (guint row = 1; row < grid->rows->len; row++)
    append_cells(text, grid->rows->pdata[row], 1);
  if (grid->left_out)
    g_string_append_printf(text, "\nAnd %zu more.\n", grid->left_out);
}

static void append_notable(GString *text, const Notable *notable) {
  const json_t *finding = notable->finding;
  g_autofree char *place = g_strdup_printf("%s:%ld", notable->path, number_at(finding, "line"));
  g_string_append_printf(text, "- **%s** (%s) at ", text_at(finding, "severity"),
                         text_at(finding, "rule"));
  append_span(text, place, false);
  if (notable->repeats)
    g_string_append_printf(text, " and %zu more", notable->repeats);
  append_span(g_string_append(text, ": "), text_at(finding, "message"), false);
  append_span(g_string_append(text, "\\\n  "), text_at(finding, "advice"), false);
  g_string_append_c(text, '\n');
}

static void append_twin(GString *text, const json_t *file) {
  const char *diff = text_at(file, "diff");
  g_autofree char *fence = fence_for(diff, 3);
  append_span(g_string_append_c(text, '\n'), text_at(file, "path"), false);
  g_string_append_printf(text, ": %s\n", text_at(file, "status"));
  if (*diff)
    g_string_append_printf(text, "\n%sdiff\n%s%s\n", fence, diff, fence);
}

// Takes back what was appended from `mark` on if it does not fit. Returns how many entries that is.
static size_t drop_overflow(GString *text, size_t mark) {
  bool overflows = text->len > MOST_BYTES;
  if (overflows)
    g_string_truncate(text, mark);
  return overflows;
}

static int compare_reasons(const void *a, const void *b) {
  const json_t *left = *(json_t *const *)a, *right = *(json_t *const *)b;
  int order = strcmp(text_at(right, "class"), text_at(left, "class")); // review before adapted
  long more = number_at(right, "edits") - number_at(left, "edits");
  return order ? order : (more > 0) - (more < 0);
}

static size_t append_reasons(GString *text, json_t *reasons) {
  size_t dropped = 0;
  json_sort(reasons, compare_reasons);
  g_string_append(text, json_array_size(reasons) ? "\n### Edits that are not mechanical\n\n" : "");
  FOR_EACH_JSON (entry, reasons) {
    size_t mark = text->len;
    g_autofree char *place =
        g_strdup_printf("%s:%ld", text_at(entry, "path"), number_at(entry, "line"));
    g_string_append_printf(text, "- **%s** at ", text_at(entry, "class"));
    append_span(text, place, false);
    if (number_at(entry, "edits") > 1)
      g_string_append_printf(text, " and %ld more", number_at(entry, "edits") - 1);
    append_span(g_string_append(text, ": "), text_at(entry, "reason"), false);
    g_string_append_c(text, '\n');
    dropped += drop_overflow(text, mark);
  }
  return dropped;
}

static size_t append_scan(GString *text, json_t *document) {
  g_autoptr(GArray) grids = overview_grids(document, MOST_ROWS);
  g_autoptr(GArray) notables = overview_findings(document);
  size_t dropped = 0;
  FOR_EACH (const Grid, grid, grids) {
    size_t mark = text->len;
    append_grid(text, grid);
    dropped += drop_overflow(text, mark);
  }
  g_string_append(text, notables->len ? "\n### Findings\n\n" : "");
  FOR_EACH (const Notable, notable, notables) {
    size_t mark = text->len;
    append_notable(text, notable);
    dropped += drop_overflow(text, mark);
  }
  dropped += append_reasons(text, array_at(document, "reasons"));
  if (!json_is_true(json_object_get(document, "compiled")))
    g_string_append(text, "\nNothing was compiled; `cuport scan --mend` has the HIP compiler "
                          "check the port.\n");
  return dropped;
}

static size_t append_comparison(GString *text, json_t *document) {
  size_t dropped = 0;
  FOR_EACH_JSON (file, array_at(document, "files")) {
    size_t mark = text->len;
    if (number_at(file, "errors") || number_at(file, "warnings"))
      append_twin(text, file);
    dropped += drop_overflow(text, mark);
  }
  return dropped;
}

void format_markdown(GString *text, json_t *document) {
  const char *command = text_at(document, "command");
  g_string_append_printf(text, "## cuport %s\n\n", command);
  overview_sentences(text, document);
  size_t dropped = g_str_equal(command, "scan") ? append_scan(text, document)
                                                : append_comparison(text, document);
  if (dropped)
    g_string_append_printf(text, "\n%zu more entries do not fit; `--format html` has them all.\n",
                           dropped);
}
