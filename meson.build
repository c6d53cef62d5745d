project('cuport', 'c',
  version: '0.2.0',
  meson_version: '>= 1.0.0',
  default_options: ['c_std=c11', 'warning_level=2', 'buildtype=release'])

subdir('translator')

# Here rather than in translator/, so that the program is at the top of the build folder.
cuport = executable('cuport', 'translator/main.c', dependencies: translator, install: true,
  install_rpath: llvm / 'lib')

install_subdir('runtime/cuport', install_dir: get_option('includedir'))

subdir('packaging')
subdir('translator/fuzz')
