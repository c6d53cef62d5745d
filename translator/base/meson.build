sources += files(
  'common.c',
  'embedded.c',
  'file_kinds.c',
  'lines.c',
  'neutral.c',
  'renames.c',
  'words.c',
)
