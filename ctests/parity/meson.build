parity_sources = files(
  'blobs.c',
  'builtins.c',
  'definitions.c',
  'domain.c',
  'interface.c',
  'lists.c',
  'macros.c',
  'main.c',
  'names.c',
  'queries.c',
  'random_shaders.c',
  'random_types.c',
  'transcript.c',
  'variables.c',
)

foreach flavour, dependency : flavours
  parity = executable('parity-' + flavour, parity_sources, dependencies: dependency)
  parity_check = ['check', shader_dir, files('mesa-25.2.6.record')]
  test('parity-' + flavour, parity, args: parity_check, suite: 'long', timeout: 300)
  # One chunk of each section: quick enough for valgrind.
  test('parity-sample-' + flavour, parity, args: parity_check + ['1'], timeout: 300)
endforeach
