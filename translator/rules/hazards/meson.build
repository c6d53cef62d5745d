rules += [
  'hazards/spin_lock',
  'hazards/split_sync',
  'hazards/divergent_barrier',
  'hazards/assumes_64_lanes',
  'hazards/native_width',
  'hazards/field_order',
  'hazards/constant_value',
  'hazards/member_alignment',
  'hazards/last_error',
  'hazards/shared_memory_size',
  'hazards/wide_atomics',
  'hazards/odd_widths',
  'hazards/constant_members',
]
sources += files(
  'capability.c',
  'nest.c',
  'polls.c',
  'threads.c',
)
