sources += files(
  'amd_macros.c',
  'causes.c',
  'console.c',
  'in_place.c',
  'moves.c',
  'neutral_header.c',
  'neutral_text.c',
  'patch.c',
  'shim.c',
  'shim_text.c',
  'single.c',
  'tree.c',
)
