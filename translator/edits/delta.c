#include "edits/delta.h"

const char *const class_names[] = {"mechanical", "adapted", "review", NULL};

Delta *delta_new(GBytes *old, GBytes *new) {
  Delta *delta = g_new(Delta, 1);
  *delta = (Delta){{lines_split(old), lines_split(new)},
                   NEW_ARRAY(Change),
                   {NEW_ARRAY(Range), NEW_ARRAY(Range)}};
  return delta;
}

void delta_free(Delta *delta) {
  for (Side side = OLD; side < SIDES; side++) {
    lines_clear(&delta->text[side]);
    g_array_unref(delta->marks[side]);
  }
  g_array_unref(delta->changes);
  g_free(delta);
}

// The first range counts each side's marks, which follow it. Then come the changes' two sides.
void delta_pack(const Delta *delta, GArray *ranges) {
  g_array_append_val(ranges, ((Range){delta->marks[OLD]->len, delta->marks[NEW]->len}));
  for (Side side = OLD; side < SIDES; side++)
    g_array_append_vals(ranges, delta->marks[side]->data, delta->marks[side]->len);
  FOR_EACH (const Change, change, delta->changes)
    g_array_append_vals(ranges, change->lines, SIDES);
}

void delta_unpack(Delta *delta, const GArray *ranges, EditClass class) {
  const Range *counts = &g_array_index(ranges, Range, 0), *next = counts + 1;
  for (Side side = OLD; side < SIDES; side++) {
    guint count = side == OLD ? counts->begin : counts->end;
    g_array_append_vals(delta->marks[side], next, count);
    next += count;
  }
  for (; next < counts + ranges->len; next += SIDES)
    g_array_append_val(delta->changes, ((Change){{next[OLD], next[NEW]}, class}));
}

static bool overlap(const Change *earlier, const Change *later) {
  return later->lines[OLD].begin < earlier->lines[OLD].end ||
         later->lines[NEW].begin < earlier->lines[NEW].end;
}

void delta_add(Delta *delta, Change change) {
  GArray *changes = delta->changes;
  for (; changes->len; g_array_set_size(changes, changes->len - 1)) {
    const Change *last = &g_array_index(changes, Change, changes->len - 1);
    if (!overlap(last, &change))
      break;
    for (Side side = OLD; side < SIDES; side++)
      change.lines[side] = (Range){MIN(last->lines[side].begin, change.lines[side].begin),
                                   MAX(last->lines[side].end, change.lines[side].end)};
    change.class = MAX(last->class, change.class);
  }
  g_array_append_val(changes, change);
}

static bool same_line(const Delta *delta, guint old, guint new) {
  const Lines *left = &delta->text[OLD], *right = &delta->text[NEW];
  guint size = left->starts[old + 1] - left->starts[old];
  return size == right->starts[new + 1] - right->starts[new] &&
         memcmp(left->text + left->starts[old], right->text + right->starts[new], size) == 0;
}

// An edit may rewrite lines as they were.
static void trim_equal_lines(Delta *delta) {
  guint kept = 0;
  FOR_EACH (Change, change, delta->changes) {
    Range *old = &change->lines[OLD], *new = &change->lines[NEW];
    while (old->begin < old->end && new->begin < new->end &&
           same_line(delta, old->end - 1, new->end - 1))
      old->end--, new->end--;
    while (old->begin < old->end && new->begin < new->end &&
           same_line(delta, old->begin, new->begin))
      old->begin++, new->begin++;
    if (old->begin < old->end || new->begin < new->end)
      g_array_index(delta->changes, Change, kept++) = *change;
  }
  g_array_set_size(delta->changes, kept);
}

static bool is_whole_lines(const Lines *lines, Range bytes) {
  return lines->starts[lines_find(lines, bytes.begin)] == bytes.begin &&
         lines->starts[lines_find(lines, bytes.end)] == bytes.end;
}

// `bytes` is a change whose ranges count bytes. Added or removed lines are a change of their own,
// so that the line after them stands beside its port.
static void add_marked(Delta *delta, const Change *bytes) {
  Change change = *bytes;
  const GArray *changes = delta->changes;
  guint covered =
      changes->len ? g_array_index(changes, Change, changes->len - 1).lines[OLD].end : 0;
  bool whole = delta->text[OLD].starts[covered] <= bytes->lines[OLD].begin &&
               is_whole_lines(&delta->text[OLD], bytes->lines[OLD]) &&
               is_whole_lines(&delta->text[NEW], bytes->lines[NEW]);
  for (Side side = OLD; side < SIDES; side++) {
    const Lines *lines = &delta->text[side];
    Range mark = bytes->lines[side];
    g_array_append_val(delta->marks[side], mark);
    change.lines[side] = (Range){lines_find(lines, mark.begin),
                                 MIN(lines_find(lines, mark.end) + !whole, lines->count)};
  }
  delta_add(delta, change);
}

// Makes the edits of the classes `made`, and notes where the chosen ones then lie.
static GBytes *make_side(GBytes *original, const GArray *edits, Classes made, Classes chosen,
                         GArray *places, Side side) {
  g_autoptr(GArray) applied = NEW_ARRAY(Edit);
  guint shift = 0, count = 0; // the shift wraps round when the text shrinks
  FOR_EACH (const Edit, each, edits) {
    Range place = {each->range.begin + shift, each->range.end + shift};
    if (made >> each->class & 1) {
      g_array_append_val(applied, *each);
      place.end = place.begin + strlen(each->text);
      shift = place.end - each->range.end;
    }
    if (!(chosen >> each->class & 1))
      continue;
    g_array_set_size(places, MAX(places->len, count + 1));
    g_array_index(places, Change, count).lines[side] = place;
    g_array_index(places, Change, count++).class = each->class;
  }
  return edits_apply(original, applied);
}

Delta *delta_from_edits(GBytes *original, const GArray *edits, Classes classes) {
  Classes milder = (classes & -classes) - 1;
  g_autoptr(GArray) places = NEW_ARRAY(Change);
  g_autoptr(GBytes) old = make_side(original, edits, milder, classes, places, OLD);
  g_autoptr(GBytes) new = make_side(original, edits, milder | classes, classes, places, NEW);
  Delta *delta = delta_new(old, new);
  FOR_EACH (const Change, place, places)
    add_marked(delta, place);
  trim_equal_lines(delta);
  return delta;
}

static guint first_mark_past(const GArray *marks, guint offset) {
  guint low = 0, high = marks->len;
  while (low < high) {
    guint middle = (low + high) / 2;
    if (g_array_index(marks, Range, middle).end <= offset)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

GArray *delta_cuts(const Delta *delta, Side side, guint line) {
  const GArray *marks = delta->marks[side];
  guint done = delta->text[side].starts[line], end = lines_text_end(&delta->text[side], line);
  GArray *cuts = NEW_ARRAY(guint);
  g_array_append_val(cuts, done);
  for (guint i = first_mark_past(marks, done); i < marks->len; i++) {
    const Range *mark = &g_array_index(marks, Range, i);
    guint piece[] = {MAX(mark->begin, done), MIN(mark->end, end)};
    if (mark->begin >= end)
      break;
    if (piece[0] >= piece[1])
      continue;
    g_array_append_vals(cuts, piece, 2);
    done = piece[1];
  }
  return g_array_append_val(cuts, end);
}
