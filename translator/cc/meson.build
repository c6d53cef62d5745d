sources += files(
  'archive.c',
  'attempt.c',
  'build.c',
  'compile.c',
  'gcc_line.c',
  'header_origin.c',
  'host.c',
  'link.c',
  'link_inputs.c',
  'nvcc_answers.c',
  'overlay.c',
  'ported.c',
  'steps.c',
  'tally.c',
  'toolkit.c',
  'toolkit_headers.c',
  'toolkit_libraries.c',
  'warning_flags.c',
)

# cuport carries this library and writes it into the toolkit. Other programs load it, so it can
# have no sanitizer.
preload = shared_module('preload', 'preload/preload.c', c_args: '-D_GNU_SOURCE', link_args: '-s',
  include_directories: '..', dependencies: meson.get_compiler('c').find_library('dl'),
  override_options: ['b_sanitize=none', 'b_coverage=false'])
sources += custom_target('preload_library', input: preload, output: 'preload_library.c',
  command: [find_program('../../tools/embed-bytes'), 'preload_library', '@INPUT@'], capture: true)
