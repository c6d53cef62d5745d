sources += files(
  'amendments.c',
  'fallbacks.c',
  'job.c',
  'port.c',
  'shim_limits.c',
  'survey.c',
  'worker.c',
)
