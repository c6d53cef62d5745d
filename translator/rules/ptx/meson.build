sources += files(
  'asm.c',
  'cpp.c',
  'layout.c',
  'macros.c',
  'matrix_speed.c',
  'rows.c',
  'text.c',
)
