# The rules, in the order in which they run. Hazards come early, since they read the code as written.
rules = [
  'off_regions',
]
subdir('hazards')
subdir('tensor')
rules += [
  'names/hidden_arguments',

  'names/launches',
  'names/pasted_name',
  'includes/header_mentions',
  'names/kernel_arguments',
  'names/launch_bounds',
  'dialect/vector_initialiser',
  'dialect/generic_initialisers',
  'ptx/inline_ptx',

  'dialect/macro_pragmas',
  'dialect/unroll_pragmas',
  'dialect/lax_syntax',
  'dialect/forward_declarations',
  'dialect/case_scopes',
  'dialect/shared_constructor',
  'dialect/merged_name',
  'dialect/vector_operator',
  'dialect/taken_name',
  'dialect/execution_space',
  'dialect/dynamic_parallelism',
  'dialect/coordinates',
  'dialect/integer_handles',
  'dialect/half_casts',
  'dialect/qualifier_order',
  'dialect/array_at',
  'dialect/static_members',
  'dialect/static_symbols',

  'names/identifiers',
  'names/conditional',
  'includes/includes',
  'includes/pytorch_hipify',

  'names/unsupported_name',
  'names/unknown_name',
  'names/string_source',
  'names/misspelt_guard',

  'includes/unported_header',
  'includes/mixed_warp_width',
  'includes/implied_headers',
  'includes/header_needs',
  'includes/added_includes',
  'names/renames',
]

rule_lines = []
foreach rule : rules
  sources += files(rule + '.c')
  rule_lines += 'RULE(@0@)'.format(rule.split('/')[-1])
endforeach
configure_file(input: 'rule_list.h.in', output: 'rule_list.h',
  configuration: {'RULES': '\n'.join(rule_lines)})

subdir('ptx')
subdir('shared')
