sources += files(
  'changes.c',
  'fallbacks.c',
  'job.c',
  'port.c',
  'result.c',
  'shim_limits.c',
  'survey.c',
  'triage.c',
  'worker.c',
)
unit_tests += files('changes_test.c')
