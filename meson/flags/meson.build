# The flags for rustc. Of two that disagree the last wins, so the user's come after our defaults.
#
# Takes what ../toolchain and ../protection give, nirlayout_root and nirlayout_level. Gives nirlayout_for_host, which
# compiles any crate, and nirlayout_as_object and nirlayout_emit_object, which make an object of ours.

# The last prefix that fits wins, and a build folder is often inside the source.
nirlayout_for_host = [
  [nirlayout_rustc, nirlayout_protection],
  ['-Copt-level=' + (get_option('optimization') == 's' ? 's' : nirlayout_level), '-Ccodegen-units=1'],
  '-Cdebuginfo=' + (get_option('debug') ? '2' : '0'),
  f'--remap-path-prefix=@nirlayout_sysroot@=/rustc',
  f'--remap-path-prefix=@nirlayout_root@=nirlayout',
  '--remap-path-prefix=' + meson.global_build_root() + '=.',
  nirlayout_user_flags,
  # Without these there would be no object that links beside other Rust code.
  ['-Cpanic=abort', '-Cembed-bitcode=yes'],
]

nirlayout_as_object = [
  ['--edition=2021', '--cfg=c_library', '--crate-name=nirlayout', '--crate-type=staticlib'],
  ['-Cpanic=abort', '-Cembed-bitcode=yes', '-Clto=fat'],
]
# See src/util/sys/runtime.rs. Only ELF can leave a symbol undefined, so other formats are optimised.
nirlayout_levels = ' '.join(nirlayout_user_flags).split('opt-level=')
if nirlayout_levels.length() > 1 and nirlayout_levels[-1].substring(0, 1) in ['0', '1']
  nirlayout_as_object += host_machine.system() in ['windows', 'darwin'] ? '-Copt-level=2' : '--cfg=unoptimised'
endif

# Without `link`, rustc skips the LTO that brings `core` into the object.
nirlayout_emit_object = [
  ['--out-dir=@PRIVATE_DIR@', '--emit=obj=@OUTPUT@,link,dep-info=@DEPFILE@'],
  nirlayout_root / 'src/lib.rs',
]
