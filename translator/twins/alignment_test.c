#include "tests/unit_tests.h"
#include "twins/alignment.h"

enum { LONGEST = 9 };

static GArray *random_numbers(GRand *chance) {
  GArray *numbers = NEW_ARRAY(guint);
  g_array_set_size(numbers, g_rand_int_range(chance, 0, LONGEST + 1));
  FOR_EACH (guint, number, numbers)
    *number = g_rand_int_range(chance, 0, 3);
  return numbers;
}

static guint longest_common(const GArray *old, const GArray *new) {
  guint best[LONGEST + 1][LONGEST + 1] = {0};
  for (guint x = 0; x < old->len; x++)
    for (guint y = 0; y < new->len; y++)
      best[x + 1][y + 1] = g_array_index(old, guint, x) == g_array_index(new, guint, y)
                               ? best[x][y] + 1
                               : MAX(best[x][y + 1], best[x + 1][y]);
  return best[old->len][new->len];
}

START_TEST(what_lies_between_the_gaps_is_a_longest_common_subsequence) {
  g_autoptr(GRand) chance = g_rand_new_with_seed(1);
  for (int round = 0; round < 2000; round++) {
    g_autoptr(GArray) old = random_numbers(chance), new = random_numbers(chance);
    g_autoptr(GArray) gaps = align(old, new);
    g_array_append_val(gaps, ((Gap){{range_at(old->len), range_at(new->len)}}));
    guint x = 0, y = 0, common = 0;
    FOR_EACH (const Gap, gap, gaps) {
      ck_assert_uint_eq(gap->side[OLD].begin - x, gap->side[NEW].begin - y);
      for (; x < gap->side[OLD].begin; common++, x++, y++)
        ck_assert_uint_eq(g_array_index(old, guint, x), g_array_index(new, guint, y));
      x = gap->side[OLD].end;
      y = gap->side[NEW].end;
    }
    ck_assert_uint_eq(common, longest_common(old, new));
  }
}

START_TEST(past_the_limit_all_between_the_common_ends_is_one_gap) {
  g_autoptr(GArray) old = g_array_set_size(NEW_ARRAY(guint), 3000), new = g_array_copy(old);
  for (guint i = 1; i < new->len - 1; i++)
    g_array_index(new, guint, i) = i;
  g_autoptr(GArray) gaps = align(old, new);
  ck_assert_uint_eq(gaps->len, 1);
  const Gap expected = {{{1, 2999}, {1, 2999}}};
  ck_assert(memcmp(gaps->data, &expected, sizeof expected) == 0);
}

TCase *alignment_tests(void) {
  TCase *tests = tcase_create("alignment");
  tcase_add_test(tests, what_lies_between_the_gaps_is_a_longest_common_subsequence);
  tcase_add_test(tests, past_the_limit_all_between_the_common_ends_is_one_gap);
  return tests;
}
