project(
  'nirlayout',
  'c',
  version: '0.3.0',
  license: 'MIT',
  meson_version: '>= 1.3',
  default_options: ['c_std=c11', 'warning_level=2', 'buildtype=debugoptimized'],
)

nirlayout_root = meson.current_source_dir()
subdir('meson/toolchain')
if nirlayout_obstacle == ''
  subdir('meson/protection')
endif
if nirlayout_obstacle != ''
  error(f'nirlayout cannot be built: @nirlayout_obstacle@')
endif

header_folders = ['.', 'compiler', 'compiler/nir']
includes = []
installed_includes = []
foreach folder : header_folders
  includes += include_directories('include' / folder)
  installed_includes += folder == '.' ? 'nirlayout' : 'nirlayout' / folder
endforeach
install_subdir('include', install_dir: get_option('includedir') / 'nirlayout', strip_directory: true)

static_visibility = get_option('export_static') ? 'default' : 'hidden'
nirlayout_cfg = ['--cfg=standalone'] + (get_option('spirv') ? ['--cfg=feature="spirv"'] : [])
nirlayout_cfg += get_option('mesa_util') ? ['--cfg=mesa_util'] : []
nirlayout_visibilities = get_option('export_static') ? ['default'] : ['default', 'hidden']
nirlayout_headers = declare_dependency(include_directories: includes)
nirlayout_level = '3'
subdir('meson/flags')
subdir('meson/crate')

is_windows = host_machine.system() == 'windows'
system = is_windows ? [] : [dependency('threads'), nirlayout_cc.find_library('m', required: false)]
dll_args = is_windows ? ['-DNIRLAYOUT_DLL'] : []
# A shared library could not reach a driver's own ralloc, since Mesa hides its symbols.
default_flavour = get_option('default_library') == 'static' or get_option('mesa_util') ? 'static' : 'shared'
# A parent that links everything statically has no use for the shared library.
wants_shared = default_flavour == 'shared' or not (meson.is_subproject() or get_option('mesa_util'))

# The libraries compile no C, but nirlayout-uninstalled.pc takes its include folders from them.
# Never add -Bsymbolic: a program has its own copies of the built-in types, and we must use those.
shared = shared_library(
  'nirlayout',
  nirlayout_objects['default'],
  include_directories: includes,
  dependencies: system,
  link_language: 'c',
  version: '2.0.0',
  soversion: '2',
  build_by_default: wants_shared,
  install: wants_shared,
)
static = static_library(
  'nirlayout',
  nirlayout_objects[static_visibility],
  include_directories: includes,
  dependencies: system,
  pic: true,
  install: true,
)

import('pkgconfig').generate(
  wants_shared ? shared : static,
  description: 'Mesa\'s GLSL types, NIR basics and transform-feedback gather',
  subdirs: installed_includes,
  extra_cflags: wants_shared ? dll_args : [],
)
subdir('cmake')

flavours = {
  'shared': declare_dependency(link_with: shared, include_directories: includes, compile_args: dll_args),
  'static': declare_dependency(link_with: static, include_directories: includes, dependencies: system),
}
nirlayout_dep = flavours[default_flavour]
meson.override_dependency('nirlayout', nirlayout_dep)

if not (meson.is_subproject() or get_option('mesa_util'))
  executable('front-end', 'examples/front_end.c', dependencies: nirlayout_dep)
  executable('stream-out', 'examples/stream_out.c', dependencies: nirlayout_dep)
endif
if get_option('tests')
  if not get_option('spirv')
    error('most of the C harnesses read SPIR-V, so -Dtests=true needs -Dspirv=true')
  endif
  subdir('ctests')
endif
