// The HTML format: review/page/ with the document inside it as data. The page's script draws one
// file at a time, and puts source text only into text nodes.
#include "base/embedded.h"
#include "edits/unified.h"
#include "review/formats.h"

// A line as pieces that are unchanged and changed by turns.
static json_t *pieces(const Delta *delta, Side side, guint line) {
  g_autoptr(GArray) cuts = delta_cuts(delta, side, line);
  const guint *cut = &g_array_index(cuts, guint, 0);
  json_t *list = json_array();
  for (guint i = 0; i + 1 < cuts->len; i++)
    json_array_append_new(list, json_text(delta->text[side].text + cut[i], cut[i + 1] - cut[i]));
  return list;
}

// A row is [class, old number, old pieces, new number, new pieces]. A side that lacks the line has
// the number 0. Context has the class "", and no new pieces if they are the old ones.
static void add_change(json_t *rows, const Delta *delta, const Change *change) {
  const Range *lines = change->lines;
  guint count = MAX(lines[OLD].end - lines[OLD].begin, lines[NEW].end - lines[NEW].begin);
  for (guint i = 0; i < count; i++) {
    json_t *row = json_pack("[s]", class_names[change->class]);
    for (Side side = OLD; side < SIDES; side++) {
      guint line = lines[side].begin + i;
      bool exists = line < lines[side].end;
      json_array_append_new(row, json_integer(exists ? line + 1 : 0));
      json_array_append_new(row, exists ? pieces(delta, side, line) : json_array());
    }
    json_array_append_new(rows, row);
  }
}

static void want(bool *wanted, const Lines *lines, Range range) {
  guint end = MIN(range.end + CONTEXT_LINES, lines->count);
  for (guint line = range.begin - MIN(range.begin, CONTEXT_LINES); line < end; line++)
    wanted[line] = true;
}

// In a comparison the two stretches may differ in layout, so each line is counted from the change
// that it stands beside.
static void add_context(json_t *rows, const Delta *delta, const bool *wanted, Range old,
                        Range new) {
  guint next = new.begin;
  for (guint line = old.begin; line < old.end; line++) {
    if (!wanted[line])
      continue;
    bool trails = old.begin > 0 && line - old.begin < CONTEXT_LINES;
    guint twin = trails ? new.begin + line - old.begin : new.end - (old.end - line);
    bool exists = twin >= next && twin < new.end;
    json_t *left = pieces(delta, OLD, line);
    g_autoptr(json_t) right = exists ? pieces(delta, NEW, twin) : json_array();
    json_array_append_new(rows, json_pack("[s i o i O*]", "", line + 1, left, exists ? twin + 1 : 0,
                                          json_equal(left, right) ? NULL : right));
    next = exists ? twin + 1 : next;
  }
}

json_t *html_rows(const Delta *delta, const GArray *findings) {
  const Lines *lines = &delta->text[OLD];
  g_autofree bool *wanted = g_new0(bool, lines->count + 1);
  FOR_EACH (const Change, change, delta->changes)
    want(wanted, lines, change->lines[OLD]);
  if (findings)
    FOR_EACH (const Finding, finding, findings) {
      guint line = lines_find(lines, finding->range.begin);
      want(wanted, lines, (Range){line, line + 1});
    }
  g_autoptr(json_t) rows = json_array();
  guint old = 0, new = 0;
  FOR_EACH (const Change, change, delta->changes) {
    add_context(rows, delta, wanted, (Range){old, change->lines[OLD].begin},
                (Range){new, change->lines[NEW].begin});
    add_change(rows, delta, change);
    old = change->lines[OLD].end;
    new = change->lines[NEW].end;
  }
  add_context(rows, delta, wanted, (Range){old, lines->count},
              (Range){new, delta->text[NEW].count});
  g_autoptr(GString) text = g_string_new("");
  json_append(text, rows, JSON_COMPACT);
  return json_string_nocheck(text->str);
}

// Without a `<`, nothing in the data can end its element.
static void append_data(GString *text, const json_t *document) {
  g_autoptr(GString) data = g_string_new("");
  json_append(data, document, JSON_COMPACT);
  for (const char *at = data->str; *at; at++)
    g_string_append_len(text, *at == '<' ? "\\u003c" : at, *at == '<' ? -1 : 1);
}

// The page names what goes into it as {{file}} or {{data}}.
void format_html(GString *text, json_t *document) {
  const char *page = embedded_find("translator/review/page/page.html")->text;
  for (const char *open; (open = strstr(page, "{{")); page = strstr(open, "}}") + 2) {
    g_string_append_len(text, page, open - page);
    g_autofree char *path =
        g_strdup_printf("translator/review/page/%.*s", (int)strcspn(open + 2, "}"), open + 2);
    const EmbeddedFile *file = embedded_find(path);
    if (file)
      g_string_append(text, file->text);
    else
      append_data(text, document);
  }
  g_string_append(text, page);
}
