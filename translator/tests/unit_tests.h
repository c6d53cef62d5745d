// The Check tests lie beside their modules as NAME_test.c. Each file gives one test case.
#pragma once

#include "reader/source.h"

#include <check.h>

TCase *alignment_tests(void);
TCase *build_flags_tests(void);
TCase *changes_tests(void);
TCase *delta_tests(void);
TCase *condition_tests(void);
TCase *match_tests(void);
TCase *source_tests(void);
TCase *table_tests(void);

// The built-in tables, loaded once.
const Table *test_table(void);

Source *test_source(const char *text);
