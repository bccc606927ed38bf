project(
  'nirlayout',
  'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 1.3',
  default_options: ['c_std=c11', 'warning_level=2', 'buildtype=debugoptimized', 'default_library=both'],
)

cc = meson.get_compiler('c')

# Meson's own Rust support does not run build scripts, so cargo does the compiling.
crate = custom_target(
  'nirlayout.o',
  output: 'nirlayout.o',
  depfile: 'nirlayout.d',
  console: true,
  command: [
    find_program('scripts/build-object'),
    ['--cargo', find_program('cargo', native: true)],
    ['--nm', find_program('nm')],
    ['--objcopy', find_program('objcopy')],
    ['--features', get_option('spirv') ? 'c-api,spirv' : 'c-api'],
    ['--target', get_option('cargo_target')],
    ['--target-dir', '@PRIVATE_DIR@', '--output', '@OUTPUT@', '--depfile', '@DEPFILE@'],
    ['--', cc.cmd_array()],
  ],
)

system = [dependency('threads'), dependency('dl'), cc.find_library('m', required: false)]

# Never add -Bsymbolic: a program has its own copies of the built-in types, and we must use those.
shared = shared_library(
  'nirlayout',
  crate,
  dependencies: system,
  link_language: 'c',
  version: meson.project_version(),
  soversion: '0',
  install: true,
)
static = static_library('nirlayout', crate, dependencies: system, pic: true, install: true)

header_folders = ['.', 'compiler', 'compiler/nir']
includes = []
installed_includes = []
foreach folder : header_folders
  includes += include_directories('include' / folder)
  installed_includes += folder == '.' ? 'nirlayout' : 'nirlayout' / folder
endforeach
install_subdir('include', install_dir: get_option('includedir') / 'nirlayout', strip_directory: true)

import('pkgconfig').generate(
  shared,
  description: 'Mesa\'s GLSL types, NIR basics and transform-feedback gather',
  subdirs: installed_includes,
)

flavours = {
  'shared': declare_dependency(link_with: shared, include_directories: includes),
  'static': declare_dependency(link_with: static, include_directories: includes, dependencies: system),
}
nirlayout_dep = flavours[get_option('default_library') == 'static' ? 'static' : 'shared']
meson.override_dependency('nirlayout', nirlayout_dep)

if not meson.is_subproject()
  executable('stream-out', 'examples/stream_out.c', dependencies: nirlayout_dep)
endif
if get_option('tests')
  subdir('ctests')
endif
