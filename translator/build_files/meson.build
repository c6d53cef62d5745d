sources += files(
  'build_files.c',
  'cmake.c',
  'cmake_names.c',
  'cmake_reader.c',
  'make_flow.c',
  'make_inputs.c',
  'make_reader.c',
  'makefile.c',
  'renamed_names.c',
  'statement.c',
  'toolkit_paths.c',
)
