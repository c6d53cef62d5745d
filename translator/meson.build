sources = []
unit_tests = files('tests/unit_tests.c')
# From the ground up. A folder includes only those above it here; tools/check-layers holds that.
subdir('base')
subdir('files')
subdir('tables')
subdir('reader')
subdir('edits')
subdir('nvcc')
subdir('compiler')
subdir('rules')
subdir('build_files')
subdir('port')
subdir('mend')
subdir('writers')
subdir('review')
subdir('options')
subdir('twins')
subdir('cc')
subdir('commands')

sources += custom_target('embedded_files', output: 'embedded_files.c', build_always_stale: true,
  command: [find_program('../tools/embed.py'), meson.project_source_root(), '@OUTPUT@'])

glib = dependency('glib-2.0', version: '>= 2.68', include_type: 'system')
compile_tables = executable('compile_tables', 'tables/compile.c', 'tables/index.c', 'tables/row.c',
  'base/common.c', 'files/read.c', c_args: '-D_GNU_SOURCE', dependencies: glib)
# Captured output is left untouched if it is the same, which spares the compile and the link.
sources += custom_target('built_in_table', output: 'built_in_table.c', build_always_stale: true,
  command: [compile_tables, meson.project_source_root()], capture: true)

llvm = get_option('llvm')
foreach version : ['19', '20', '21', '22']
  if llvm == '' and import('fs').exists('/usr/lib/llvm-@0@/include/clang-c'.format(version))
    llvm = '/usr/lib/llvm-' + version
  endif
endforeach
if llvm == ''
  llvm_config = find_program('llvm-config', version: '>= 19')
  llvm = run_command(llvm_config, '--prefix', check: true).stdout().strip()
endif
libclang = declare_dependency(
  compile_args: ['-isystem', llvm / 'include'],
  dependencies: meson.get_compiler('c').find_library('clang', dirs: llvm / 'lib'))

configuration = configuration_data()
configuration.set_quoted('VERSION', meson.project_version())
configuration.set_quoted('BUILD_FOLDER', meson.project_build_root())
configuration.set_quoted('SOURCE_FOLDER', meson.project_source_root())
configuration.set_quoted('INSTALLED_BIN_FOLDER', get_option('prefix') / get_option('bindir'))
configuration.set_quoted('INSTALLED_INCLUDE_FOLDER', get_option('prefix') / get_option('includedir'))
# Sanitizers and coverage report when the program exits in the ordinary way.
configuration.set10('IS_INSTRUMENTED', get_option('b_sanitize') != 'none' or get_option('b_coverage'))
configure_file(output: 'config.h', configuration: configuration)

libraries = [
  glib,
  dependency('jansson', version: '>= 2.13', include_type: 'system'),
  libclang,
]
translator = declare_dependency(
  link_with: static_library('translator', sources, c_args: '-D_GNU_SOURCE', dependencies: libraries),
  compile_args: '-D_GNU_SOURCE',
  # Debian's compilers default to PIE, which would relocate the whole table at each start.
  link_args: get_option('b_pie') ? [] : ['-no-pie'],
  include_directories: '.',
  dependencies: libraries)

check = dependency('check', required: get_option('tests'), include_type: 'system')
if check.found()
  test('unit', executable('unit_tests', unit_tests, dependencies: [translator, check],
    build_by_default: false))
endif
