#include "review/rows.h"

#include "edits/unified.h"

static json_t *pieces(const Delta *delta, Side side, guint line) {
  g_autoptr(GArray) cuts = delta_cuts(delta, side, line);
  const guint *cut = &g_array_index(cuts, guint, 0);
  json_t *list = json_array();
  for (guint i = 0; i + 1 < cuts->len; i++)
    json_array_append_new(list, json_text(delta->text[side].text + cut[i], cut[i + 1] - cut[i]));
  return list;
}

static guint length_of(Range range) { return range.end - MIN(range.begin, range.end); }

// Sets the two sides' lines beside each other.
static void add_rows(json_t *rows, const Delta *delta, const Range *lines, const char *class) {
  for (guint i = 0; i < MAX(length_of(lines[OLD]), length_of(lines[NEW])); i++) {
    g_autoptr(json_t) row = json_pack("[s]", class);
    for (Side side = OLD; side < SIDES; side++) {
      guint line = lines[side].begin + i;
      bool exists = line < lines[side].end;
      json_array_append_new(row, json_integer(exists ? line + 1 : 0));
      json_array_append_new(row, exists ? pieces(delta, side, line) : json_array());
    }
    json_t *old = json_array_get(row, 2);
    bool is_plain = !*class && json_array_size(old) == 1 && json_equal(old, json_array_get(row, 4));
    json_array_append(rows, is_plain ? json_array_get(old, 0) : row);
  }
}

// In a comparison the two stretches may differ in layout, so each line is counted from the change
// that it stands beside.
static void add_context(json_t *rows, const Delta *delta, Range old, Range new) {
  guint common = MIN(length_of(old), length_of(new));
  guint trailing = old.begin > 0 ? MIN(common, CONTEXT_LINES) : 0, leading = common - trailing;
  Range parts[][SIDES] = {
      {{old.begin, old.end - leading}, {new.begin, new.end - leading}},
      {{old.end - leading, old.end}, {new.end - leading, new.end}},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
    add_rows(rows, delta, parts[i], "");
}

json_t *rows_of(const Delta *delta) {
  g_autoptr(json_t) rows = json_array();
  guint old = 0, new = 0;
  FOR_EACH (const Change, change, delta->changes) {
    add_context(rows, delta, (Range){old, change->lines[OLD].begin},
                (Range){new, change->lines[NEW].begin});
    add_rows(rows, delta, change->lines, class_names[change->class]);
    old = change->lines[OLD].end;
    new = change->lines[NEW].end;
  }
  add_context(rows, delta, (Range){old, delta->text[OLD].count},
              (Range){new, delta->text[NEW].count});
  g_autoptr(GString) text = g_string_new("");
  json_append(text, rows, JSON_COMPACT);
  return json_string_nocheck(text->str);
}

json_t *row_of_edit(const Delta *delta, guint index) {
  Range added = g_array_index(delta->marks[NEW], Range, index);
  const Lines *ported = &delta->text[NEW];
  Range removed = g_array_index(delta->marks[OLD], Range, index);
  bool adds_lines = length_of(removed) == 0 && length_of(added) > 0 &&
                    memchr(ported->text + added.begin, '\n', length_of(added));
  Side side = adds_lines ? NEW : OLD;
  const Lines *lines = &delta->text[side];
  guint line = lines_find(lines, adds_lines ? added.end - 1 : removed.begin);
  return json_sprintf("%c%u", side == OLD ? 'L' : 'R', MIN(line + 1, lines->count));
}
