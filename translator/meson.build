# Each is rules/NAME.c, and they run in this order.
rules = [
  'off_regions',

  'spins',
  'split_syncs',
  'divergent_barriers',
  'wide_warps',
  'native_lanes',
  'field_order',
  'constant_values',
  'member_alignment',
  'last_error',
  'shared_size',

  'launches',
  'pasted_names',
  'header_mentions',
  'kernel_arguments',
  'launch_bounds',
  'vector_initialisers',
  'ptx',

  'unroll_pragmas',
  'lax_syntax',
  'case_scopes',
  'shared_variables',
  'merged_names',
  'vector_operators',
  'own_overloads',
  'execution_spaces',
  'host_calls',
  'coordinates',
  'integer_handles',
  'half_casts',

  'identifiers',
  'conditionals',
  'includes',

  'left_over',
  'unknown_names',
  'strings',
  'misspelt_guards',

  'implied_headers',
  'header_needs',
  'added_includes',
  'renames',
]

sources = files(
  'base/common.c',
  'base/embedded.c',
  'base/lines.c',
  'base/neutral.c',
  'base/renames.c',

  'builds/build_files.c',
  'builds/cmake.c',
  'builds/cmake_names.c',
  'builds/cmake_reader.c',
  'builds/compile_commands.c',
  'builds/compile_errors.c',
  'builds/compiler.c',
  'builds/flag_table.c',
  'builds/flags.c',
  'builds/line_directives.c',
  'builds/make_flow.c',
  'builds/make_inputs.c',
  'builds/make_reader.c',
  'builds/makefile.c',
  'builds/nvcc_line.c',
  'builds/overlay.c',
  'builds/parallel.c',
  'builds/prebuild.c',
  'builds/renamed_names.c',
  'builds/statement.c',
  'builds/steps.c',
  'builds/toolkit.c',
  'builds/toolkit_paths.c',

  'commands/cc.c',
  'commands/cflags.c',
  'commands/check.c',
  'commands/compare.c',
  'commands/configuration.c',
  'commands/explain.c',
  'commands/hipify.c',
  'commands/hipify_flags.c',
  'commands/options.c',
  'commands/port.c',
  'commands/scan.c',
  'commands/unify.c',
  'commands/shim.c',

  'files/generated.c',
  'files/ignored.c',
  'files/manifest.c',
  'files/out_folder.c',
  'files/plan.c',
  'files/read.c',
  'files/revision.c',
  'files/write.c',

  'port/changes.c',
  'port/fallbacks.c',
  'port/job.c',
  'port/port.c',
  'port/result.c',
  'port/shim_limits.c',
  'port/survey.c',
  'port/triage.c',
  'port/worker.c',

  'reader/bindings.c',
  'reader/clang.c',
  'reader/condition.c',
  'reader/control.c',
  'reader/declarations.c',
  'reader/definitions.c',
  'reader/headers.c',
  'reader/launch.c',
  'reader/lookup.c',
  'reader/mentions.c',
  'reader/own_words.c',
  'reader/parse.c',
  'reader/polls.c',
  'reader/project.c',
  'reader/scope.c',
  'reader/shapes.c',
  'reader/signatures.c',
  'reader/source.c',
  'reader/structure.c',
  'reader/syntax.c',
  'reader/threads.c',
  'reader/unit.c',
  'reader/uses.c',
  'reader/values.c',
  'reader/vendors.c',

  'rules/elementwise.c',
  'rules/neutral_tests.c',
  'review/baseline.c',
  'review/delta.c',
  'review/html.c',
  'review/inventory.c',
  'review/json.c',
  'review/markdown.c',
  'review/overview.c',
  'review/report.c',
  'review/sarif.c',
  'review/text.c',
  'review/unified.c',

  'rules/one_vendor.c',
  'rules/capability.c',
  'rules/placement.c',
  'rules/ptx_asm.c',
  'rules/ptx_cpp.c',
  'rules/ptx_layout.c',
  'rules/ptx_rows.c',
  'rules/ptx_text.c',
  'rules/spelling.c',

  'tables/row.c',
  'tables/table.c',

  'twins/alignment.c',
  'twins/comparison.c',
  'twins/difference.c',
  'twins/equivalents.c',
  'twins/launch_form.c',
  'twins/merge.c',
  'twins/pairs.c',
  'twins/union.c',
  'twins/verdicts.c',
  'twins/words.c',

  'writers/amd_macros.c',
  'writers/causes.c',
  'writers/console.c',
  'writers/in_place.c',
  'writers/moves.c',
  'writers/neutral_header.c',
  'writers/neutral_text.c',
  'writers/shim.c',
  'writers/shim_text.c',
  'writers/patch.c',
  'writers/single.c',
  'writers/tree.c',
)

unit_tests = files(
  'port/changes_test.c',
  'reader/condition_test.c',
  'reader/source_test.c',
  'review/delta_test.c',
  'tables/table_test.c',
  'tests/unit_tests.c',
  'twins/alignment_test.c',
)

rule_lines = []
foreach rule : rules
  sources += files('rules' / rule + '.c')
  rule_lines += 'RULE(@0@)'.format(rule)
endforeach
configure_file(input: 'rules/rule_list.h.in', output: 'rule_list.h',
  configuration: {'RULES': '\n'.join(rule_lines)})

sources += custom_target('embedded_files', output: 'embedded_files.c', build_always_stale: true,
  command: [find_program('../tools/embed.py'), meson.project_source_root(), '@OUTPUT@'])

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
configure_file(output: 'config.h', configuration: configuration)

libraries = [
  dependency('glib-2.0', version: '>= 2.68', include_type: 'system'),
  dependency('jansson', version: '>= 2.13', include_type: 'system'),
  libclang,
]
translator = declare_dependency(
  link_with: static_library('translator', sources, c_args: '-D_GNU_SOURCE', dependencies: libraries),
  compile_args: '-D_GNU_SOURCE',
  include_directories: '.',
  dependencies: libraries)

check = dependency('check', required: get_option('tests'), include_type: 'system')
if check.found()
  test('unit', executable('unit_tests', unit_tests, dependencies: [translator, check],
    build_by_default: false))
endif
