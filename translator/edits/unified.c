// Context comes from the old text alone, since a comparison's two texts may differ in layout.
#include "edits/unified.h"

#include <unistd.h>

#define BOLD "\033[1m"
#define CYAN "\033[36m"
#define PLAIN "\033[m"
#define REVERSED "\033[7m"
#define UNREVERSED "\033[27m"

typedef struct {
  GString *text;
  const Delta *delta;
  bool coloured;
} Printer;

char *unified_path(const char *prefix, const char *path) {
  g_autofree char *escaped = g_strescape(path, NULL);
  const char *quote = strchr(path, ' ') || !g_str_equal(escaped, path) ? "\"" : "";
  return g_strconcat(quote, prefix, escaped, quote, NULL);
}

// Source text must not steer the terminal.
static void print_coloured(const Printer *printer, Side side, guint line, bool changed) {
  const char *text = printer->delta->text[side].text;
  g_autoptr(GArray) cuts = delta_cuts(printer->delta, side, line);
  for (guint i = 0; i + 1 < cuts->len; i++) {
    if (changed && i > 0)
      g_string_append(printer->text, i % 2 ? REVERSED : UNREVERSED);
    for (guint at = g_array_index(cuts, guint, i); at < g_array_index(cuts, guint, i + 1); at++)
      g_string_append_c(printer->text,
                        text[at] != '\t' && g_ascii_iscntrl(text[at]) ? '?' : text[at]);
  }
  g_string_append(printer->text, changed ? PLAIN "\n" : "\n");
}

static void print_lines(const Printer *printer, Side side, Range range, char sign) {
  const Lines *lines = &printer->delta->text[side];
  for (guint line = range.begin; line < range.end; line++) {
    guint begin = lines->starts[line], end = lines->starts[line + 1];
    bool ended = lines->text[end - 1] == '\n';
    if (printer->coloured && sign != ' ')
      g_string_append(printer->text, side == OLD ? "\033[31m" : "\033[32m");
    g_string_append_c(printer->text, sign);
    if (printer->coloured)
      print_coloured(printer, side, line, sign != ' ');
    else
      g_string_append_c(
          g_string_append_len(printer->text, lines->text + begin, end - begin - ended), '\n');
    if (!ended)
      g_string_append(printer->text, "\\ No newline at end of file\n");
  }
}

static guint length(Range range) { return range.end - range.begin; }

static void print_heading(const Printer *printer, const Change *first, const Change *last,
                          Range old) {
  guint new_count = length(old), lead = first->lines[OLD].begin - old.begin;
  for (const Change *change = first; change <= last; change++)
    new_count += length(change->lines[NEW]) - length(change->lines[OLD]);
  guint new_begin = first->lines[NEW].begin - MIN(lead, first->lines[NEW].begin);
  g_string_append_printf(printer->text, "%s@@ -%u,%u +%u,%u @@%s\n", printer->coloured ? CYAN : "",
                         old.begin + (length(old) > 0), length(old), new_begin + (new_count > 0),
                         new_count, printer->coloured ? PLAIN : "");
}

static void print_hunk(const Printer *printer, const Change *first, const Change *last) {
  guint begin = first->lines[OLD].begin, done = begin - MIN(begin, CONTEXT_LINES);
  guint end = MIN(last->lines[OLD].end + CONTEXT_LINES, printer->delta->text[OLD].count);
  print_heading(printer, first, last, (Range){done, end});
  for (const Change *run = first, *next = first + 1; run <= last; next++) {
    if (next <= last && next->lines[OLD].begin == next[-1].lines[OLD].end)
      continue;
    print_lines(printer, OLD, (Range){done, run->lines[OLD].begin}, ' ');
    done = next[-1].lines[OLD].end;
    print_lines(printer, OLD, (Range){run->lines[OLD].begin, done}, '-');
    for (; run < next; run++)
      print_lines(printer, NEW, run->lines[NEW], '+');
  }
  print_lines(printer, OLD, (Range){done, end}, ' ');
}

void unified_append(GString *text, const Delta *delta, const char *old_name, const char *new_name,
                    bool coloured) {
  if (delta->changes->len == 0)
    return;
  const char *bold = coloured ? BOLD : "", *plain = coloured ? PLAIN : "";
  g_string_append_printf(text, "%s--- %s%s\n%s+++ %s%s\n", bold, old_name, plain, bold, new_name,
                         plain);
  const Change *first = &g_array_index(delta->changes, Change, 0);
  const Change *end = first + delta->changes->len;
  for (const Change *next = first + 1; first < end; next++)
    if (next == end || next->lines[OLD].begin - next[-1].lines[OLD].end > 2 * CONTEXT_LINES) {
      print_hunk(&(Printer){text, delta, coloured}, first, next - 1);
      first = next;
    }
}

bool colour_choose(const char *when, bool *coloured, GError **error) {
  if (when && !in_list(when, "auto always never"))
    return fail(error, "--color takes auto, always or never, not '%s'", when);
  const char *refusal = g_getenv("NO_COLOR");
  bool suits = isatty(STDOUT_FILENO) && !(refusal && *refusal);
  *coloured = when && !g_str_equal(when, "auto") ? g_str_equal(when, "always") : suits;
  return true;
}
