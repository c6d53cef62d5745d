#include "twins/launch_form.h"

enum { REQUIRED_VALUES = 2 };

static bool three_at(const Word *word, const Word *end, const char *bracket) {
  return end - word >= 3 && word_is(word, bracket) && word_is(word + 1, bracket) &&
         word_is(word + 2, bracket);
}

// The first comma, closing bracket or `>>>(` outside brackets; else the statement's end.
static const Word *value_end(const Word *word, const Word *end) {
  for (int depth = 0; word < end && !word_is(word, ";"); depth += word_nesting(word++))
    if (depth == 0 && (word_is(word, ",") || word_nesting(word) < 0 ||
                       (three_at(word, end - 1, ">") && word_is(word + 3, "("))))
      break;
  return word;
}

static void add_value(GArray *out, const Word *first, const Word *end) {
  while (end - first > 2) {
    const Word *open = first + word_is(first, "dim3");
    if (!word_is(open, "(") || value_end(open + 1, end) != end - 1)
      break;
    first = open + 1;
    end--;
  }
  if (end - first == 1 && (word_is(first, "NULL") || word_is(first, "nullptr")))
    g_array_append_val(out, ((Word){"0", first->range, false}));
  else
    g_array_append_vals(out, first, end - first);
}

// Returns where the values end.
static const Word *add_values(GArray *out, const Word *word, const Word *end) {
  guint needed = out->len;
  for (int count = 1;; count++, word++) {
    const Word *first = word;
    guint mark = out->len;
    word = value_end(first, end);
    add_value(out, first, word);
    if (count <= REQUIRED_VALUES || out->len != mark + 1 ||
        !word_is(&g_array_index(out, Word, mark), "0"))
      needed = out->len;
    if (word == end || !word_is(word, ","))
      break;
    g_array_append_vals(out, word, 1);
  }
  g_array_set_size(out, needed);
  return word;
}

GArray *with_plain_launches(const GArray *words) {
  GArray *out = NEW_ARRAY(Word);
  if (words->len == 0)
    return out;
  const Word *word = &g_array_index(words, Word, 0), *end = word + words->len;
  while (word < end) {
    bool opens = three_at(word, end, "<");
    g_array_append_vals(out, word, opens ? 3 : 1);
    word = opens ? add_values(out, word + 3, end) : word + 1;
  }
  return out;
}
