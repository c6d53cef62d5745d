#include "edits/delta.h"
#include "tests/unit_tests.h"

static const char *random_text(GRand *chance, GStringChunk *strings, int most) {
  g_autoptr(GString) text = g_string_new("");
  for (int left = g_rand_int_range(chance, 0, most + 1); left > 0; left--)
    g_string_append_c(text, "ab\n"[g_rand_int_range(chance, 0, 3)]);
  return g_string_chunk_insert(strings, text->str);
}

static GArray *random_edits(GRand *chance, GStringChunk *strings, guint size) {
  GArray *edits = NEW_ARRAY(Edit);
  for (guint at = 0; edits->len < 6;) {
    guint begin = at + g_rand_int_range(chance, 0, 3);
    if ((at = begin + g_rand_int_range(chance, 0, 3)) > size)
      break;
    Edit made = {
        {begin, at}, random_text(chance, strings, 3), "", g_rand_int_range(chance, 0, 3), ""};
    g_array_append_val(edits, made);
  }
  return edits;
}

static void append_lines(GString *text, const Lines *lines, guint first, guint end) {
  ck_assert_uint_le(first, end);
  g_autofree char *copy = lines_copy(lines, first, end);
  g_string_append(text, copy);
}

// Does what a patch program would, and returns the result.
static GBytes *apply_changes(const Delta *delta) {
  GString *text = g_string_new("");
  guint done = 0;
  FOR_EACH (const Change, change, delta->changes) {
    append_lines(text, &delta->text[OLD], done, change->lines[OLD].begin);
    append_lines(text, &delta->text[NEW], change->lines[NEW].begin, change->lines[NEW].end);
    done = change->lines[OLD].end;
  }
  append_lines(text, &delta->text[OLD], done, delta->text[OLD].count);
  return g_string_free_to_bytes(text);
}

START_TEST(the_classes_changes_in_turn_make_all_the_edits) {
  g_autoptr(GRand) chance = g_rand_new_with_seed(1);
  g_autoptr(GStringChunk) strings = g_string_chunk_new(4096);
  for (int round = 0; round < 5000; round++) {
    const char *text = random_text(chance, strings, 12);
    g_autoptr(GBytes) original = g_bytes_new_static(text, strlen(text));
    g_autoptr(GBytes) current = g_bytes_ref(original);
    g_autoptr(GArray) edits = random_edits(chance, strings, strlen(text));
    for (int stage = 0; stage < CLASS_COUNT; stage++) {
      g_autoptr(Delta) delta = delta_from_edits(original, edits, 1 << stage);
      g_autoptr(GBytes) before = current;
      ck_assert(g_bytes_equal(before, delta->text[OLD].bytes));
      current = apply_changes(delta);
    }
    g_autoptr(GBytes) expected = edits_apply(original, edits);
    ck_assert_msg(g_bytes_equal(current, expected), "round %d", round);
  }
}

TCase *delta_tests(void) {
  TCase *tests = tcase_create("delta");
  tcase_add_test(tests, the_classes_changes_in_turn_make_all_the_edits);
  return tests;
}
