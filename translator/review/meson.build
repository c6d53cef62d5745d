sources += files(
  'baseline.c',
  'html.c',
  'inventory.c',
  'json.c',
  'markdown.c',
  'overview.c',
  'report.c',
  'route.c',
  'rows.c',
  'sarif.c',
  'text.c',
)
