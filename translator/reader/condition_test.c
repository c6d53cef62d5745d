#include "reader/condition.h"
#include "reader/syntax.h"
#include "tests/unit_tests.h"

static MacroValue lookup(const Token *name, G_GNUC_UNUSED void *context) {
  if (token_is(name, "NINE"))
    return (MacroValue){YES, true, 9};
  return (MacroValue){.defined = token_is(name, "UNSET") ? NO : MAYBE};
}

static const struct {
  const char *text;
  Truth truth;
} conditions[] = {
    {"#ifdef NINE", YES},
    {"#ifndef NINE", NO},
    {"#ifdef OTHER", MAYBE},
    {"#if UNSET < 1 && NINE * 100 + 10 >= 910", YES},
    {"#if OTHER && defined UNSET", NO},
    {"#if CALL(1, 2) || !!defined(NINE)", YES},
    {"#if !(NINE != 9)", YES},
    {"#if NINE > 9 || OTHER", MAYBE},
    {"#if 0 ? 1 : 1", MAYBE},
    {"#if 1 / 0", MAYBE},
    {"#if 9223372036854775807 + 1", MAYBE},
    {"#if", MAYBE},
    {"#if (", MAYBE},
};

START_TEST(conditions_have_three_values) {
  g_autoptr(Source) source = test_source(conditions[_i].text);
  ck_assert_int_eq(condition_evaluate(source->directives, lookup, NULL), conditions[_i].truth);
}

TCase *condition_tests(void) {
  TCase *tests = tcase_create("condition");
  tcase_add_loop_test(tests, conditions_have_three_values, 0, G_N_ELEMENTS(conditions));
  return tests;
}
