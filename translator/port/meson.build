sources += files(
  'amendments.c',
  'conditions.c',
  'fallbacks.c',
  'job.c',
  'port.c',
  'shim_limits.c',
  'survey.c',
  'worker.c',
)
