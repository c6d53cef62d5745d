sources += files(
  'configuration.c',
  'options.c',
)
