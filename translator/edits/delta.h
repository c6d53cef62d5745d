// Two texts, with the lines and the words in which they differ. A patch, the HTML page and
// a comparison's diff are all drawn from this.
#pragma once

#include "base/lines.h"
#include "edits/changes.h"

typedef enum { OLD, NEW, SIDES } Side;

typedef struct {
  Range lines[SIDES];
  EditClass class;
} Change;

typedef struct {
  Lines text[SIDES];
  GArray *changes;      // of Change, in order and apart
  GArray *marks[SIDES]; // of Range: the changed bytes, in order
} Delta;

// A set of EditClass values, as bits.
typedef guint Classes;
enum { CLASS_COUNT = EDIT_REVIEW + 1, ALL_CLASSES = (1 << CLASS_COUNT) - 1 };

extern const char *const class_names[CLASS_COUNT + 1];

// With no changes yet.
Delta *delta_new(GBytes *old, GBytes *new);

// The edits of these classes. The old text has the edits of all milder classes made already, so
// that the classes' patches apply one after the other.
Delta *delta_from_edits(GBytes *original, const GArray *edits, Classes classes);

// Changes come in order. One that overlaps the last is joined to it.
void delta_add(Delta *delta, Change change);

// The changes and marks as a list of Range, and back into a delta of the same texts.
void delta_pack(const Delta *delta, GArray *ranges);
void delta_unpack(Delta *delta, const GArray *ranges, EditClass class);

void delta_free(Delta *delta);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Delta, delta_free)

// Cuts a line, less its line end, into pieces that are unchanged and changed by turns. Returns
// the offsets of the cuts, from the line's start to its end.
GArray *delta_cuts(const Delta *delta, Side side, guint line);
