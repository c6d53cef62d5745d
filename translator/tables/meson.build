sources += files(
  'criteria.c',
  'gpus.c',
  'index.c',
  'row.c',
  'table.c',
)
unit_tests += files('table_test.c')
