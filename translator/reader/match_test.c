#include "reader/match.h"
#include "tests/unit_tests.h"

static const struct {
  const char *code, *pattern;
  int start;         // the token that is given
  const char *after; // the token after the match, or NULL if there is none
} cases[] = {
    {"static_cast<A<B>>(x, (y)) + 1", "static_cast <...> (...)", 0, "+"},
    {"a < b;", "$name <...>", 0, NULL},
    {"const int n;", "const? int|long $name", 0, ";"},
    {"long n;", "const? int|long $name", 0, ";"},
    {"float n;", "const? int|long $name", 0, NULL},
    {"a || b", "$name $oror", 0, "b"},
    {"p->x = 1", "$name .|-> ^ x|y =", 2, "1"},
    {"p::x = 1", "$name .|-> ^ x|y =", 2, NULL},
    {"f(1); g", "$end ^ $name (...) !{", 0, "g"},
    {"x", "$name $name $name", 0, NULL},
};

START_TEST(patterns_find_the_code_that_they_read_like) {
  g_autoptr(Source) source = test_source(cases[_i].code);
  const Token *after = match(source->tokens + 1 + cases[_i].start, cases[_i].pattern);
  ck_assert_pstr_eq(after ? after->text : NULL, cases[_i].after);
}

START_TEST(marks_give_tokens_on_both_sides) {
  g_autoptr(Source) source = test_source("float4 cells[2] = {7};");
  const Token *type, *value;
  ck_assert(match(source->tokens + 6, "@ $name $name [...]? ^ = { @ $number", &type, &value));
  ck_assert_str_eq(type->text, "float4");
  ck_assert_str_eq(value->text, "7");
}

TCase *match_tests(void) {
  TCase *tests = tcase_create("match");
  tcase_add_loop_test(tests, patterns_find_the_code_that_they_read_like, 0, G_N_ELEMENTS(cases));
  tcase_add_test(tests, marks_give_tokens_on_both_sides);
  return tests;
}
