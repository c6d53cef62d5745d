targets = files(
  'build_files.c',
  'command_lines.c',
  'configuration.c',
  'records.c',
  'same.c',
  'sources.c',
  'tables.c',
  'targets.c',
)
if get_option('fuzz')
  executable('fuzz', targets, dependencies: translator, link_args: '-fsanitize=fuzzer')
elif not get_option('tests').disabled()
  executable('replay', targets, 'replay.c', dependencies: translator)
endif
