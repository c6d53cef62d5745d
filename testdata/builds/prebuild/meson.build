# Meson has no HIP language, so hipcc is a custom step too.
project('app')
cuport = find_program('cuport')
cflags = run_command(cuport, 'cflags', '--hip', check: true).stdout().split()

ported = {}
foreach input, output : {'main.cu': 'main.hip', 'scale.cuh': 'scale.cuh'}
  ported += {output: custom_target(input: input, output: output, depfile: output + '.d',
    command: [cuport, 'port', '--line-directives', '--depfile', '@DEPFILE@', '-o', '@OUTPUT@', '@INPUT@'])}
endforeach

custom_target(input: [ported['main.hip'], ported['scale.cuh']], output: 'app', build_by_default: true,
  command: [find_program('hipcc'), '--offload-arch=gfx90a', cflags, '-o', '@OUTPUT@', '@INPUT0@'])
