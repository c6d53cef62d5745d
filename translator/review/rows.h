// A file as the HTML page draws it.
#pragma once

#include "edits/delta.h"
#include "review/json.h"

// Every line of both texts. A row is [class, old number, old pieces, new number, new pieces]:
// pieces are unchanged and changed by turns, a side that lacks the line has the number 0, and
// context has the class "". A bare string is a line that both sides have next.
// The rows are JSON inside a string, which the page parses only when it needs them, so that a large
// tree opens fast.
json_t *rows_of(const Delta *delta);

// Where the page tells the reason of the delta's edit with this index: "L3" for the old text's
// third line, or "R3" for the new one's.
json_t *row_of_edit(const Delta *delta, guint index);
