sources += files(
  'causes.c',
  'compile_errors.c',
  'compiler.c',
  'parallel.c',
  'processes.c',
  'rocm.c',
  'user_cache.c',
)
