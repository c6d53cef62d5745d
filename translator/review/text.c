// The text format: short enough to read, with the worst first. A comparison's diffs come before it.
#include "review/formats.h"
#include "review/overview.h"
#include "writers/console.h"

enum { MOST_ROWS = 10, MOST_FINDINGS = 20 };

typedef char *Cell;

static int column_width(const Grid *grid, guint column) {
  long width = 0;
  FOR_EACH_POINTER (Cell, cells, grid->rows)
    width = MAX(width, g_utf8_strlen(cells[column], -1));
  return (int)width;
}

static void print_grid(GString *text, const Grid *grid) {
  g_string_append_c(text, '\n');
  FOR_EACH_POINTER (Cell, cells, grid->rows)
    for (guint i = 0; cells[i]; i++) {
      int padding = column_width(grid, i) - (int)g_utf8_strlen(cells[i], -1);
      g_string_append_printf(text, "%*s", i < grid->labels ? 0 : padding, "");
      append_printable(text, cells[i]);
      g_string_append_printf(text, "%*s%s", i < grid->labels ? padding : 0, "",
                             cells[i + 1] ? "  " : "\n");
    }
  if (grid->left_out)
    g_string_append_printf(text, "and %zu more\n", grid->left_out);
}

static void print_notable(GString *text, const Notable *notable) {
  const json_t *finding = notable->finding;
  g_autofree char *line =
      g_strdup_printf("%s:%ld:%ld: %s: %s [%s]", notable->path, number_at(finding, "line"),
                      number_at(finding, "column"), text_at(finding, "severity"),
                      text_at(finding, "message"), text_at(finding, "rule"));
  append_printable(text, line);
  if (notable->repeats)
    g_string_append_printf(text, " (and %zu more)", notable->repeats);
  append_printable(g_string_append(text, "\n    "), text_at(finding, "advice"));
  g_string_append_c(text, '\n');
}

static void print_findings(GString *text, json_t *document) {
  g_autoptr(GArray) notables = overview_findings(document);
  for (guint i = 0; i < MIN(notables->len, MOST_FINDINGS); i++)
    print_notable(g_string_append(text, i ? "" : "\n"), &g_array_index(notables, Notable, i));
  if (notables->len > MOST_FINDINGS)
    g_string_append_printf(text, "and %u other messages; --format html or json has them all\n",
                           notables->len - MOST_FINDINGS);
}

void format_text(GString *text, json_t *document) {
  overview_sentences(text, document);
  if (g_str_equal(text_at(document, "command"), "scan"))
    print_findings(text, document);
  g_autoptr(GArray) grids = overview_grids(document, MOST_ROWS);
  FOR_EACH (const Grid, grid, grids)
    print_grid(text, grid);
}
