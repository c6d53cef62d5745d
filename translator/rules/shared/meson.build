sources += files(
  'capability.c',
  'elementwise.c',
  'marked_lines.c',
  'neutral_tests.c',
  'one_vendor.c',
  'own_mark.c',
  'placement.c',
  'spelling.c',
)
