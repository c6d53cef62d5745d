project('app', 'cuda')
executable('app', 'main.cu', dependencies: dependency('cuda', version: '>= 11'))
