#include "tests/unit_tests.h"

const Table *test_table(void) {
  static Table *table;
  if (!table)
    table = table_load(NULL, NULL);
  ck_assert_ptr_nonnull(table);
  return table;
}

Source *test_source(const char *text) {
  g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
  Source *source = source_new("/test.cu", bytes);
  LexRequest request = {source->text + source->start, source->size - source->start, NULL};
  libclang_lex(&request, 1);
  ck_assert(source_build(source, request.lexemes, test_table(), NULL));
  g_array_unref(request.lexemes);
  return source;
}

int main(void) {
  TCase *cases[] = {alignment_tests(), build_flags_tests(), changes_tests(), condition_tests(),
                    delta_tests(),     match_tests(),       source_tests(),  table_tests()};
  Suite *suite = suite_create("translator");
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
    suite_add_tcase(suite, cases[i]);
  SRunner *runner = srunner_create(suite);
  srunner_set_fork_status(runner, CK_NOFORK);
  srunner_run_all(runner, CK_ENV);
  int failed = srunner_ntests_failed(runner);
  srunner_free(runner);
  return failed != 0;
}
