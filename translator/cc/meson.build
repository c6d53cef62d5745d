sources += files(
  'build.c',
  'link.c',
  'overlay.c',
  'steps.c',
  'toolkit.c',
)
