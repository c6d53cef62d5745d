// How a table is laid out, for the files of this folder alone. It is plain data, so that the
// built-in one can be compiled into the program.
#pragma once

#include "tables/table.h"

enum { FILTER_BITS = 18, FILTER_WORDS = (1 << FILTER_BITS) / 64 };

typedef struct {
  guint hash;
  guint entry; // its index plus one; 0 in a free slot
} Slot;

struct Table {
  const GArray *rows;
  const Entry *entries;
  guint entry_count;
  const Slot *slots; // open addressing, at most half full
  guint slot_bits;
  guint64 filter[FILTER_WORDS]; // a bit for each spelling's hash, which turns most other words away
  GPtrArray *memory;            // NULL in the built-in table
};

extern const Table built_in_table;

static inline guint index_place(guint hash, guint bits) {
  return hash * 0x9E3779B1U >> (32 - bits);
}

// The slot that holds the spelling, or else the free one where it would go.
static inline const Slot *index_slot(const Table *table, const char *text, size_t length,
                                     guint hash) {
  guint mask = (1U << table->slot_bits) - 1;
  for (guint at = index_place(hash, table->slot_bits);; at = (at + 1) & mask) {
    const Slot *slot = &table->slots[at];
    if (!slot->entry)
      return slot;
    const char *known = slot->hash == hash ? table->entries[slot->entry - 1].spelling : NULL;
    if (known && strncmp(known, text, length) == 0 && !known[length])
      return slot;
  }
}

// Takes the rows and the memory that they point into. Rows from `built_in` on are the user's.
Table *index_build(GArray *rows, GPtrArray *memory, guint built_in);
void index_free(Table *table);

// Appends a file's rows; `memory` takes its text.
bool index_read(const char *path, GArray *rows, GPtrArray *memory, GError **error);
