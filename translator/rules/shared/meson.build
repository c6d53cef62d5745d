sources += files(
  'brace_target.c',
  'elementwise.c',
  'included.c',
  'marked_lines.c',
  'namesakes.c',
  'neutral_tests.c',
  'occurrences.c',
  'one_vendor.c',
  'own_mark.c',
  'placement.c',
  'spelling.c',
)
