sources += files(
  'common.c',
  'embedded.c',
  'lines.c',
  'neutral.c',
  'renames.c',
)
