#include "edits/changes.h"
#include "tests/unit_tests.h"

START_TEST(insertions_keep_their_order_before_a_replacement) {
  g_autoptr(Source) source = test_source("one two");
  g_autoptr(Changes) changes = changes_new(source, "");
  edit(changes, (Range){4, 7}, EDIT_MECHANICAL, "2");
  edit(changes, range_at(4), EDIT_MECHANICAL, "a");
  edit(changes, range_at(4), EDIT_MECHANICAL, "b");
  g_autofree char *text = changes_render(changes, (Range){0, source->size});
  ck_assert_str_eq(text, "one ab2");
}

START_TEST(overlapping_edits_are_refused) {
  g_autoptr(Source) source = test_source("one\ntwo");
  g_autoptr(Changes) changes = changes_new(source, "");
  g_autoptr(GError) error = NULL;
  changes->rule = "first";
  edit(changes, (Range){4, 7}, EDIT_MECHANICAL, "2");
  changes->rule = "second";
  edit(changes, range_at(5), EDIT_MECHANICAL, "a");
  ck_assert(!changes_finish(changes, &error));
  ck_assert(g_str_has_prefix(error->message, "/test.cu:2: the rules first and second"));
}

START_TEST(a_closed_range_takes_nothing) {
  g_autoptr(Source) source = test_source("one two");
  g_autoptr(Changes) changes = changes_new(source, "");
  changes_close(changes, (Range){4, 7});
  edit(changes, (Range){4, 7}, EDIT_MECHANICAL, "2");
  report(changes, (Range){4, 7}, SEVERITY_ERROR, "rule", "Advice.", "message");
  need(changes, source->tokens + 2, "a.h");
  ck_assert_uint_eq(changes->edits->len + changes->findings->len + changes->needs->len, 0);
}

TCase *changes_tests(void) {
  TCase *tests = tcase_create("changes");
  tcase_add_test(tests, insertions_keep_their_order_before_a_replacement);
  tcase_add_test(tests, overlapping_edits_are_refused);
  tcase_add_test(tests, a_closed_range_takes_nothing);
  return tests;
}
