# mesa/apply makes this the meson.build of src/compiler/nirlayout, in a Mesa tree.
#
# Gives with_nirlayout, and the lists that Mesa's own targets take in, which are empty without it.

nirlayout_fs = import('fs')
nirlayout_root = meson.current_source_dir()
nirlayout_compiler_dir = nirlayout_fs.parent(nirlayout_root)

nirlayout_obstacle = get_option('nirlayout').disabled() ? 'the option is disabled' : ''

# An update of the tree may bring a fix to the files that we replace.
foreach nirlayout_line : nirlayout_fs.read('accepted.sha256').strip().split('\n')
  nirlayout_name = nirlayout_line.split()[1]
  nirlayout_path = nirlayout_compiler_dir / nirlayout_name
  # Reading the file makes meson run again when it changes. Hashing it does not.
  nirlayout_text = nirlayout_fs.read(nirlayout_path)
  if nirlayout_obstacle == '' and nirlayout_fs.hash(nirlayout_path, 'sha256') != nirlayout_line.split()[0]
    nirlayout_obstacle = f'@nirlayout_name@ has changed since nirlayout was applied'
  endif
endforeach

# Each field of `Host` in src/abi/host.rs, and the word in a file of Mesa's that shows it.
nirlayout_cfg = ['--cfg=in_mesa']
foreach nirlayout_trait, nirlayout_sign : {
  'small_floats': ['glsl_types.h', 'GLSL_TYPE_BFLOAT16'],
  'tile_members': ['glsl_types.h', 'pixel_local_storage'],
  'mesh_members': ['glsl_types.h', 'per_primitive'],
  'mediump_outputs': ['nir/nir_xfb_info.h', 'data_is_16bit'],
  'two_xfb_indices': ['nir/nir_intrinsics.py', 'IO_XFB2'],
}
  if nirlayout_fs.read(nirlayout_compiler_dir / nirlayout_sign[0]).contains(nirlayout_sign[1])
    nirlayout_cfg += f'--cfg=host="@nirlayout_trait@"'
  endif
endforeach

foreach nirlayout_step : ['meson/toolchain', 'mesa/trial']
  if nirlayout_obstacle == ''
    subdir(nirlayout_step)
  endif
endforeach

with_nirlayout = get_option('nirlayout').require(nirlayout_obstacle == '', error_message: nirlayout_obstacle).allowed()
summary(
  {
    'Types and transform feedback': with_nirlayout ? 'nirlayout' : 'Mesa\'s own C',
    'Because': with_nirlayout ? 'rustc @0@ can build it'.format(nirlayout_host_rust.version()) : nirlayout_obstacle,
  },
  section: 'nirlayout',
)

nirlayout_type_checks = []
nirlayout_xfb_checks = []
if not with_nirlayout
  subdir_done()
endif

nirlayout_headers = declare_dependency(
  sources: builtin_types_h,
  include_directories: [include_directories('.'), inc_compiler, inc_include, inc_src],
  dependencies: idep_mesautil.partial_dependency(sources: true, includes: true, compile_args: true),
)
# Mesa compiles what we replace with hidden visibility.
nirlayout_visibilities = ['hidden']
subdir('meson/protection')
subdir('meson/crate')
nirlayout_object = nirlayout_objects['hidden']
nirlayout_xfb_checks = nirlayout_generated[3]
nirlayout_type_checks = static_library(
  'nirlayout_type_checks',
  ['mesa/type_checks.c', nirlayout_generated[2]],
  dependencies: nirlayout_headers,
  build_by_default: false,
)
