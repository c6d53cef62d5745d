// Whole statements are aligned first, so that stray commas and brackets cannot pair unrelated code.
// Words are then aligned inside each gap, to mark them and to leave out the equal ends.
#include "twins/difference.h"

#include "twins/alignment.h"

typedef struct {
  Delta *delta;
  GArray *words[SIDES];
} Texts;

static const Word *word_at(const Texts *texts, Side side, guint index) {
  return &g_array_index(texts->words[side], Word, index);
}

static bool ends_statement(const Word *word) {
  return word[0].in_comment != word[1].in_comment || word_is(word + 1, "#") ||
         strchr(";{}" DIRECTIVE_END, *word->text);
}

// Equal texts get equal numbers.
static void add_number(GArray *numbers, GHashTable *known, const char *text) {
  if (!g_hash_table_contains(known, text))
    g_hash_table_insert(known, g_strdup(text), GUINT_TO_POINTER(g_hash_table_size(known)));
  guint number = GPOINTER_TO_UINT(g_hash_table_lookup(known, text));
  g_array_append_val(numbers, number);
}

// `starts` gets each one's first word, and then the end.
static GArray *number_statements(const GArray *words, GHashTable *known, GArray *starts) {
  GArray *numbers = NEW_ARRAY(guint);
  g_autoptr(GString) key = g_string_new("");
  g_array_set_size(starts, 1);
  for (guint end = 1; end <= words->len; end++) {
    const Word *word = &g_array_index(words, Word, end - 1);
    g_string_append_c(g_string_append(key, word->text), '\1');
    if (end < words->len && !ends_statement(word))
      continue;
    add_number(numbers, known, key->str);
    g_array_append_val(starts, end);
    g_string_truncate(key, 0);
  }
  return numbers;
}

// A rule may have changed the words' order.
static Range bytes_of(const Texts *texts, Side side, Range words) {
  Range bytes = {G_MAXUINT, 0};
  for (guint i = words.begin; i < words.end; i++) {
    bytes.begin = MIN(bytes.begin, word_at(texts, side, i)->range.begin);
    bytes.end = MAX(bytes.end, word_at(texts, side, i)->range.end);
  }
  return bytes;
}

static bool is_empty(Range range) { return range.begin >= range.end; }

// No words lie just past the line of the word before them.
static Range lines_of(const Texts *texts, Side side, Range words) {
  const Lines *lines = &texts->delta->text[side];
  Range bytes = bytes_of(texts, side, words);
  if (!is_empty(words))
    return (Range){lines_find(lines, bytes.begin),
                   MIN(lines_find(lines, bytes.end) + 1, lines->count)};
  guint line = words.begin ? lines_of(texts, side, (Range){words.begin - 1, words.begin}).end : 0;
  return (Range){line, line};
}

// Words that only one side has are shown against the other's line, unless they fill their lines.
static Gap with_neighbour(const Texts *texts, Gap gap) {
  Side full = is_empty(gap.side[OLD]) ? NEW : OLD;
  Range words = gap.side[full], lines = lines_of(texts, full, words);
  if (!is_empty(gap.side[!full]))
    return gap;
  bool before = words.begin > 0 && gap.side[!full].begin > 0 &&
                lines_of(texts, full, (Range){words.begin - 1, words.begin}).end > lines.begin;
  bool after = !before && words.end < texts->words[full]->len &&
               gap.side[!full].end < texts->words[!full]->len &&
               lines_of(texts, full, (Range){words.end, words.end + 1}).begin < lines.end;
  for (Side side = OLD; side < SIDES; side++)
    gap.side[side] = (Range){gap.side[side].begin - before, gap.side[side].end + after};
  return gap;
}

static void mark_words(const Texts *texts, Gap gap) {
  g_autoptr(GArray) old = NEW_ARRAY(guint), new = NEW_ARRAY(guint);
  g_autoptr(GHashTable) known = string_set_new();
  for (Side side = OLD; side < SIDES; side++)
    for (guint i = gap.side[side].begin; i < gap.side[side].end; i++)
      add_number(side == OLD ? old : new, known, word_at(texts, side, i)->text);
  g_autoptr(GArray) inner = align(old, new);
  FOR_EACH (const Gap, each, inner)
    for (Side side = OLD; side < SIDES; side++) {
      guint shift = gap.side[side].begin;
      Range mark = bytes_of(texts, side,
                            (Range){shift + each->side[side].begin, shift + each->side[side].end});
      if (!is_empty(mark))
        g_array_append_val(texts->delta->marks[side], mark);
    }
}

static void add_gap(const Texts *texts, Gap gap) {
  Range *old = &gap.side[OLD], *new = &gap.side[NEW];
  while (!is_empty(*old) && !is_empty(*new) &&
         word_is(word_at(texts, OLD, old->begin), word_at(texts, NEW, new->begin)->text))
    old->begin++, new->begin++;
  while (!is_empty(*old) && !is_empty(*new) &&
         word_is(word_at(texts, OLD, old->end - 1), word_at(texts, NEW, new->end - 1)->text))
    old->end--, new->end--;
  mark_words(texts, gap);
  Gap shown = with_neighbour(texts, gap);
  delta_add(texts->delta,
            (Change){{lines_of(texts, OLD, shown.side[OLD]), lines_of(texts, NEW, shown.side[NEW])},
                     EDIT_REVIEW});
}

Delta *difference_of(const Equivalents *equivalents, const Source *old, const Source *new) {
  g_autoptr(GArray) old_words = equivalents_read(equivalents, old), old_starts = NEW_ARRAY(guint);
  g_autoptr(GArray) new_words = equivalents_read(equivalents, new), new_starts = NEW_ARRAY(guint);
  g_autoptr(GHashTable) known = string_set_new();
  g_autoptr(GArray) old_numbers = number_statements(old_words, known, old_starts);
  g_autoptr(GArray) new_numbers = number_statements(new_words, known, new_starts);
  g_autoptr(GArray) gaps = align(old_numbers, new_numbers);
  Texts texts = {delta_new(old->bytes, new->bytes), {old_words, new_words}};
  FOR_EACH (Gap, gap, gaps) {
    for (Side side = OLD; side < SIDES; side++) {
      const guint *starts = &g_array_index(side == OLD ? old_starts : new_starts, guint, 0);
      gap->side[side] = (Range){starts[gap->side[side].begin], starts[gap->side[side].end]};
    }
    add_gap(&texts, *gap);
  }
  return texts.delta;
}
