sources += files(
  'build.c',
  'cc.c',
  'cflags.c',
  'check.c',
  'compare.c',
  'explain.c',
  'hipify.c',
  'hipify_flags.c',
  'port.c',
  'scan.c',
  'shim.c',
  'unify.c',
)
