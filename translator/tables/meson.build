sources += files(
  'criteria.c',
  'gpus.c',
  'index.c',
  'libhipcxx.c',
  'row.c',
  'table.c',
)
unit_tests += files('table_test.c')
