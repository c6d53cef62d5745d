sources += files(
  'alignment.c',
  'comparison.c',
  'deletions.c',
  'difference.c',
  'equivalents.c',
  'launch_form.c',
  'merge.c',
  'pairs.c',
  'union.c',
  'verdicts.c',
  'words.c',
)
unit_tests += files('alignment_test.c')
