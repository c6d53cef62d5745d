sources += files(
  'baseline.c',
  'html.c',
  'inventory.c',
  'json.c',
  'markdown.c',
  'overview.c',
  'report.c',
  'sarif.c',
  'text.c',
)
