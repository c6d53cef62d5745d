sources += files(
  'baseline.c',
  'delta.c',
  'html.c',
  'inventory.c',
  'json.c',
  'markdown.c',
  'overview.c',
  'report.c',
  'sarif.c',
  'text.c',
  'unified.c',
)
unit_tests += files('delta_test.c')
