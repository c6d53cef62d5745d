# Every C file in this folder is a rule. They run in this order.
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
  'wide_atomics',
  'odd_widths',
  'constant_members',
  'hidden_arguments',

  'launches',
  'pasted_names',
  'header_mentions',
  'kernel_arguments',
  'launch_bounds',
  'vector_initialisers',
  'generic_initialisers',
  'ptx',

  'unroll_pragmas',
  'lax_syntax',
  'forward_declarations',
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

rule_lines = []
foreach rule : rules
  sources += files(rule + '.c')
  rule_lines += 'RULE(@0@)'.format(rule)
endforeach
configure_file(input: 'rule_list.h.in', output: 'rule_list.h',
  configuration: {'RULES': '\n'.join(rule_lines)})

subdir('ptx')
subdir('shared')
