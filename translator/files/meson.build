sources += files(
  'generated.c',
  'ignored.c',
  'include_scan.c',
  'journal.c',
  'manifest.c',
  'out_folder.c',
  'plan.c',
  'read.c',
  'revision.c',
  'tree_index.c',
  'write.c',
)
