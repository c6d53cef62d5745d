data = get_option('datadir')
install_data('cuport.mk', install_dir: data / 'cuport')
install_data('cuport.bash', rename: 'cuport', install_dir: data / 'bash-completion/completions')

custom_target('man_page', output: 'cuport.1', capture: true,
  command: [find_program('../tools/write-man-page'), cuport],
  install: true, install_dir: get_option('mandir') / 'man1')

flags = {}
foreach name : ['DIALECT_FLAGS', 'LENIENCY_FLAGS']
  flags += {name: meson.get_compiler('c').get_define(name,
    prefix: '#include "@0@/translator/base/dialect_flags.h"'.format(meson.project_source_root())
  ).replace('"', '')}
endforeach

# Each finds the rest from its own place, so that a prefix can be moved.
python = find_program('python3')
relative = 'import os, sys; print(os.path.relpath(*sys.argv[1:]), end="")'
foreach file, folder : {
  'cuport.pc': data / 'pkgconfig',
  'cuport-hip.pc': data / 'pkgconfig',
  'cuport-config.cmake': data / 'cmake/cuport',
  'cuport-config-version.cmake': data / 'cmake/cuport',
}
  values = flags + {'VERSION': meson.project_version()}
  foreach key, option : {'TO_BIN': 'bindir', 'TO_INCLUDE': 'includedir'}
    values += {key: run_command(python, '-c', relative, get_option('prefix') / get_option(option),
      get_option('prefix') / folder, check: true).stdout()}
  endforeach
  configure_file(input: file + '.in', output: file, configuration: values, install_dir: folder)
endforeach
