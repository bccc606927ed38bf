project(
  'nirlayout',
  'c',
  version: '0.2.0',
  license: 'MIT',
  meson_version: '>= 1.3',
  default_options: ['c_std=c11', 'warning_level=2', 'buildtype=debugoptimized', 'default_library=both'],
)

subdir('meson/toolchain')
if nirlayout_obstacle != ''
  error(f'nirlayout cannot be built: @nirlayout_obstacle@')
endif

static_visibility = get_option('export_static') ? 'default' : 'hidden'
nirlayout_root = meson.current_source_dir()
nirlayout_cfg = ['standalone'] + (get_option('spirv') ? ['feature="spirv"'] : [])
nirlayout_visibilities = get_option('export_static') ? ['default'] : ['default', 'hidden']
subdir('meson/crate')

system = [dependency('threads'), nirlayout_cc.find_library('m', required: false)]

# Never add -Bsymbolic: a program has its own copies of the built-in types, and we must use those.
shared = shared_library(
  'nirlayout',
  nirlayout_objects['default'],
  dependencies: system,
  link_language: 'c',
  version: '1.0.0',
  soversion: '1',
  install: true,
)
static = static_library(
  'nirlayout',
  nirlayout_objects[static_visibility],
  dependencies: system,
  pic: true,
  install: true,
)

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
