shader_dir = meson.project_source_root() / 'tests/shaders'
common = include_directories('common')

valgrind = find_program('valgrind', required: false)
if valgrind.found()
  add_test_setup(
    'valgrind',
    exe_wrapper: [
      valgrind.full_path(),
      '--quiet',
      '--leak-check=full',
      '--show-leak-kinds=all',
      '--errors-for-leak-kinds=all',
      '--error-exitcode=1',
    ],
    exclude_suites: ['long', 'scripts'],
    timeout_multiplier: 10,
  )
endif

cases = {
  'abi': ['standalone/abi.c'],
  'blocks': ['blocks/blocks.c'],
  'byte-order': ['standalone/byte_order.c'],
  'classic': ['standalone/classic.c'],
  'dead-variables': ['standalone/dead_variables.c'],
  'equal-bytes': ['standalone/equal_bytes.c'],
  'extensions': ['standalone/extensions.c'],
  'options': ['standalone/options.c'],
  'passes': ['standalone/passes.c'],
  'pipeline': ['link/pipeline.c', 'link/layout.c'],
  'ralloc': ['standalone/ralloc.c'],
  'reflect': ['reflect/host_facts.c', 'reflect/interface.c'],
  'refusals': ['common/refused_captures.c', 'common/refused_types.c'],
  'shader-cache': ['standalone/shader_cache.c'],
  'stacks': ['standalone/stacks.c'],
  'threads': ['standalone/threads.c'],
}
# These harnesses run in the folder of their own shaders.
own_shaders = ['blocks', 'reflect']
recorded = [
  'stage_streams.geom',
  'xfb_block_vs_struct_array.vert',
  'xfb_buffer_without_offset.vert',
  'xfb_clip_cull.vert',
  'xfb_dvec3_array.vert',
  'xfb_matrix_array.vert',
  'xfb_nested_double_head.vert',
  'xfb_pervertex.tese',
]
has_cpp = add_languages('cpp', native: false, required: false)
if not has_cpp
  warning('SKIPPED: the C++ harness, for want of a C++ compiler')
endif

foreach flavour, library : flavours
  harness = {'dependencies': [library, dependency('threads')], 'include_directories': common}
  foreach name, sources : cases
    program = executable(f'@name@-@flavour@', 'common/cases.c', sources, kwargs: harness)
    test(f'@name@-@flavour@', program, workdir: name in own_shaders ? shader_dir / name : shader_dir)
  endforeach

  captures = executable(f'captures-@flavour@', 'standalone/captures.c', kwargs: harness)
  foreach shader : recorded
    test(f'@shader@-@flavour@', captures, args: [f'@shader@.spv', f'@shader@.captures'], workdir: shader_dir)
  endforeach

  if has_cpp
    program = executable(
      f'from-cpp-@flavour@',
      'standalone/from_cpp.cc',
      override_options: ['cpp_std=c++17'],
      kwargs: harness,
    )
    test(f'from-cpp-@flavour@', program)
  endif
endforeach

round_trip = executable('round-trip', 'standalone/round_trip.c', dependencies: flavours['static'], include_directories: common)
stored = ['cases/cached.vert', 'cases/cached.frag', 'link/particles.geom', 'link/swapped.frag', 'reflect/semantics.frag.hlsl']
modules = []
foreach shader : stored + recorded
  modules += f'@shader@.spv'
endforeach
test('round-trip', round_trip, args: modules, workdir: shader_dir)

out_of_memory = executable(
  'out-of-memory',
  ['common/cases.c', 'standalone/out_of_memory.c'],
  dependencies: flavours['static'],
  include_directories: common,
  link_args: '-Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=posix_memalign,--wrap=free',
)
test('out-of-memory', out_of_memory, workdir: shader_dir)
test(
  'allocating-calls',
  find_program('standalone/allocating-calls'),
  args: [nirlayout_objects['default'], out_of_memory],
  workdir: shader_dir,
  suite: 'scripts',
  timeout: 300,
)

# It replaces malloc, as valgrind and the sanitizers do.
if nirlayout_cc.has_function('__libc_malloc') and get_option('b_sanitize') == 'none'
  loading = executable(
    'loading',
    'standalone/loading.c',
    dependencies: [dependency('dl'), dependency('threads')],
    include_directories: common,
  )
  test('loading', loading, args: shared, suite: 'long', timeout: 120)
else
  warning('SKIPPED: the harness that loads the library without memory, which needs glibc\'s own malloc')
endif

foreach arguments : [['gcc', 'c', 'c11'], ['g++', 'c++', 'c++17'], ['clang', 'c', 'c11'], ['clang++', 'c++', 'c++17']]
  test('headers-' + arguments[0], find_program('standalone/headers-alone'), args: arguments, suite: 'scripts', timeout: 120)
endforeach

foreach arguments : [['gcc', 'c', 'c2x'], ['g++', 'c++', 'c++2b'], ['clang', 'c', 'c2x'], ['clang++', 'c++', 'c++2b']]
  test('beside-system-' + arguments[0], find_program('standalone/headers-beside-system'), args: arguments, suite: 'scripts', timeout: 120)
endforeach

test('inert-object', find_program('standalone/inert-object'), args: [nirlayout_objects['default'], static], suite: 'scripts')

subdir('parity')
subdir('reflect')
