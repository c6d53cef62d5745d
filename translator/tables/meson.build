sources += files(
  'row.c',
  'table.c',
)
unit_tests += files('table_test.c')
