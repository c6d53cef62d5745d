sources += files(
  'asm.c',
  'cpp.c',
  'layout.c',
  'rows.c',
  'text.c',
)
