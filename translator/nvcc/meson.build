sources += files(
  'compile_commands.c',
  'flag_table.c',
  'flags.c',
  'macro_flags.c',
  'nvcc_line.c',
)
