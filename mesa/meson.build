# Read as part of Mesa's src/compiler, once mesa/apply has put the library there.

nirlayout_version = meson.project_version().split('.')

nirlayout_crate = custom_target(
  'nirlayout.o',
  output: ['nirlayout.o', 'nirlayout_type_checks.h', 'nirlayout_xfb_checks.h'],
  depfile: 'nirlayout.d',
  command: [
    [prog_python, files('../scripts/build-object')],
    ['--cargo', find_program('cargo', native: true)],
    ['--nm', find_program('nm')],
    ['--objcopy', find_program('objcopy')],
    ['--mesa-series', '@0@.@1@'.format(nirlayout_version[0], nirlayout_version[1])],
    ['--target', meson.get_external_property('nirlayout_cargo_target', '')],
    ['--target-dir', '@PRIVATE_DIR@', '--output', '@OUTPUT0@', '--depfile', '@DEPFILE@'],
    ['--', cc.cmd_array()],
  ],
)

# The checks of bitfields need the optimiser, whatever the rest of Mesa is built with.
nirlayout_type_checks = static_library(
  'nirlayout_type_checks',
  ['type_checks.c', nirlayout_crate[1], builtin_types_h],
  include_directories: [inc_compiler, inc_include, inc_src],
  c_args: ['-O2', '-fno-lto', '-fno-sanitize=all'],
  dependencies: idep_mesautil.partial_dependency(sources: true, includes: true, compile_args: true),
  build_by_default: false,
)
