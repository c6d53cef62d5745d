#include "base/embedded.h"
#include "tables/criteria.h"
#include "tests/unit_tests.h"

static GArray *parse(const char *text, GPtrArray *memory, GError **error) {
  GArray *rows = NEW_ARRAY(Row);
  g_ptr_array_add(memory, g_strdup(text));
  rows_parse("my.map", memory->pdata[0], rows, memory, error);
  return rows;
}

START_TEST(defaults_last_until_a_blank_line) {
  g_autoptr(GPtrArray) memory = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GArray) rows = parse("\xEF\xBB\xBF@with once=k | Why.\r\n# a | comment\r\n"
                                 "a type -\r\nb\ttype\t=\tcommon\r\n\r\nc type d",
                                 memory, NULL);
  const Row *row = (const Row *)(void *)rows->data;
  ck_assert_uint_eq(rows->len, 3);
  ck_assert_ptr_null(row[0].hip);
  ck_assert_str_eq(row[0].note, "Why.");
  ck_assert_ptr_null(ROW_GET(&row[0], COMMON));
  ck_assert_str_eq(row[1].hip, "b");
  ck_assert_str_eq(ROW_GET(&row[1], ONCE), "k");
  ck_assert_ptr_null(ROW_GET(&row[2], ONCE));
  ck_assert_int_eq(row[2].line, 6);
}

static const struct {
  const char *text, *message;
} bad_rows[] = {
    {"a b", "my.map:1: a row needs three columns"},
    {"\na fun b", "my.map:2: unknown kind 'fun'"},
    {"a type -", "my.map:1: 'a' is reported, so it needs a note"},
    {"a type b fast", "my.map:1: unknown attribute 'fast'"},
    {"a function b args=3-1", "my.map:1: 'args=3-1' is neither"},
    {"a function b needs=", "my.map:1: 'needs=' needs a value"},
    {"a device b is=barrier,fast", "my.map:1: 'is=' has no role 'fast'"},
    {"a hazard = | Why.", "my.map:1: the hazard 'a' needs its rule"},
    {"a() function b", "my.map:1: 'a()' is not a name"},
    {"@format 2", "my.map:1: format 2 is unknown"},
    {"@include x", "my.map:1: unknown instruction"},
};

START_TEST(a_bad_row_is_named_with_its_line) {
  g_autoptr(GPtrArray) memory = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GError) error = NULL;
  g_array_unref(parse(bad_rows[_i].text, memory, &error));
  ck_assert_ptr_nonnull(error);
  ck_assert_msg(g_str_has_prefix(error->message, bad_rows[_i].message), "%s", error->message);
}

START_TEST(built_in_warnings_are_explained) {
  FOR_EACH (const Row, row, table_rows(test_table())) {
    const char *rule = ROW_GET(row, WARN) ? ROW_GET(row, WARN) : ROW_GET(row, ERROR);
    g_autofree char *text = rule ? embedded_rule_text(rule) : NULL;
    if (rule)
      ck_assert_msg(text, "docs/findings.md lacks %s", rule);
    ck_assert_msg(criteria_check(row, NULL), "%s:%d has a bad if=", row->file, row->line);
  }
}

TCase *table_tests(void) {
  TCase *tests = tcase_create("table");
  tcase_add_test(tests, defaults_last_until_a_blank_line);
  tcase_add_loop_test(tests, a_bad_row_is_named_with_its_line, 0, G_N_ELEMENTS(bad_rows));
  tcase_add_test(tests, built_in_warnings_are_explained);
  return tests;
}
