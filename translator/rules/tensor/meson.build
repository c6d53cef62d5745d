rules += [
  'tensor/slow_matrix',
  'tensor/split_barrier',
  'tensor/arrival_order',
]
sources += files('barrier_calls.c')
