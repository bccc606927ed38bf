# Finds rustc for the build machine and for the host, and tries it with the C compiler.
#
# Gives nirlayout_obstacle, which is empty if the library can be built, and else says why not. Also
# gives the compilers, the user's flags, and in nirlayout_unstable the variables that let rustc take unstable flags.

nirlayout_obstacle = ''
nirlayout_target = meson.get_external_property('nirlayout_cargo_target', '')
nirlayout_cc = meson.get_compiler('c')
nirlayout_cross_advice = (
  'add rust = [\'rustc\', \'--target\', \'TRIPLE\'] to [binaries] in the cross file, '
  + 'and install that target\'s standard library'
)

if host_machine.system() in ['cygwin', 'emscripten']
  nirlayout_obstacle = 'it has no support for ' + host_machine.system()
elif not add_languages('rust', native: true, required: false)
  nirlayout_obstacle = 'no working rustc was found'
elif nirlayout_target == '' and not add_languages('rust', native: false, required: false)
  nirlayout_obstacle = f'no working rustc was found for the host machine: @nirlayout_cross_advice@'
endif
if nirlayout_obstacle != ''
  subdir_done()
endif

nirlayout_build_rust = meson.get_compiler('rust', native: true)
nirlayout_host_rust = meson.get_compiler('rust', native: nirlayout_target != '')
foreach nirlayout_rust : [nirlayout_build_rust, nirlayout_host_rust]
  if nirlayout_rust.version().version_compare('< 1.82')
    nirlayout_obstacle = 'rustc is @0@, and 1.82 or later is needed'.format(nirlayout_rust.version())
    subdir_done()
  endif
endforeach

nirlayout_build_rustc = nirlayout_build_rust.cmd_array()
nirlayout_rustc = nirlayout_host_rust.cmd_array()
nirlayout_rustc += nirlayout_target == '' ? [] : ['--target', nirlayout_target]
# Meson puts RUSTFLAGS there too.
nirlayout_user_flags = nirlayout_target == '' ? get_option('rust_args') : []

# Meson takes a `rust` entry on trust, and knows nothing of an -m32 among the C arguments.
nirlayout_probe = meson.current_build_dir() / 'probe.o'
nirlayout_compile_probe = [
  [nirlayout_rustc, nirlayout_user_flags],
  ['--crate-name=nirlayout', '--crate-type=lib', '-Cpanic=abort', '--emit=obj', '-o', nirlayout_probe],
  files('probe.rs'),
]
nirlayout_attempt = run_command(nirlayout_compile_probe, check: false)
if nirlayout_attempt.returncode() != 0
  nirlayout_obstacle = 'rustc cannot compile for the host machine: ' + nirlayout_attempt.stderr().split('\n')[0]
  subdir_done()
endif
# Meson remembers a check by its text, so the text says which object this is.
nirlayout_caller = 'void nirlayout_probe(void); int main(void) { nirlayout_probe(); return 0; } /* @0@ */'.format(
  import('fs').hash(nirlayout_probe, 'sha256'),
)
if not nirlayout_cc.links(nirlayout_caller, args: nirlayout_probe, name: 'an object from rustc')
  nirlayout_obstacle = f'rustc and the C compiler build for different machines: @nirlayout_cross_advice@'
  subdir_done()
endif

nirlayout_unstable = {'RUSTC_BOOTSTRAP': 'nirlayout,bitflags,core,alloc,compiler_builtins'}
nirlayout_env = {}

# Hiding a symbol takes an assembler directive, which older compilers call unstable on some machines.
if run_command(nirlayout_compile_probe, '--cfg=hidden_symbols', check: false).returncode() != 0
  nirlayout_rustc += '-Zcrate-attr=feature(asm_experimental_arch)'
  nirlayout_compile_probe += '-Zcrate-attr=feature(asm_experimental_arch)'
  nirlayout_env = nirlayout_unstable
  if run_command(nirlayout_compile_probe, '--cfg=hidden_symbols', env: nirlayout_env, check: false).returncode() != 0
    nirlayout_obstacle = 'rustc has no assembler for the host machine, so it cannot hide symbols'
  endif
endif
