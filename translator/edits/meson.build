sources += files(
  'changes.c',
  'delta.c',
  'line_directives.c',
  'result.c',
  'triage.c',
  'unified.c',
)
unit_tests += files('changes_test.c', 'delta_test.c')
