# Gives the Rust code the control-flow protection that the C code has. One object without its note
# would take the protection from the whole driver. rustc's flags for it are unstable, so they are used
# only beside C code that has it.
#
# Takes what ../toolchain gives. Gives nirlayout_sysroot, nirlayout_protection, which are flags for
# rustc, and nirlayout_core, which are targets to build before they are used. Sets
# nirlayout_obstacle if the protection cannot be given.

nirlayout_sysroot = run_command(nirlayout_host_rust.cmd_array(), '--print=sysroot', check: true).stdout().strip()
nirlayout_protection = []
nirlayout_core = []

nirlayout_branches = nirlayout_cc.get_define('__ARM_FEATURE_BTI_DEFAULT') != '' ? ['bti'] : []
# Arm's ACLE gives bit 1 to the B key, and bit 2 to the signing of leaf functions.
nirlayout_pac = nirlayout_cc.get_define('__ARM_FEATURE_PAC_DEFAULT')
if nirlayout_pac != ''
  nirlayout_branches += 'pac-ret'
  nirlayout_branches += nirlayout_pac.to_int() % 4 >= 2 ? ['b-key'] : []
  nirlayout_branches += nirlayout_pac.to_int() % 8 >= 4 ? ['leaf'] : []
endif
nirlayout_is_arm = host_machine.cpu_family() == 'aarch64' and nirlayout_branches.length() > 0

# The first of these that rustc takes is used.
if nirlayout_is_arm
  nirlayout_choices = ['-Zbranch-protection=' + ','.join(nirlayout_branches)]
  if nirlayout_cc.get_define('__ARM_FEATURE_GCS_DEFAULT') != ''
    nirlayout_choices = [nirlayout_choices[0] + ',gcs', nirlayout_choices[0]]
  endif
elif nirlayout_cc.get_define('__CET__') != ''
  nirlayout_choices = ['-Zcf-protection=full']
else
  subdir_done()
endif

nirlayout_library = nirlayout_sysroot / 'lib/rustlib/src/rust/library'
if nirlayout_is_arm and not import('fs').exists(nirlayout_library / 'core/Cargo.toml')
  nirlayout_obstacle = 'the C flags ask for BTI or PAC, which need Rust\'s library source: install rust-src'
  subdir_done()
endif
foreach nirlayout_flag : nirlayout_choices
  # Only the flag is tried: beside a `core` that was built without it, newer compilers refuse it.
  nirlayout_attempt = run_command(
    [nirlayout_rustc, nirlayout_user_flags, '--crate-name=nirlayout', nirlayout_flag, '--print=cfg'],
    env: nirlayout_unstable,
    check: false,
  )
  if nirlayout_attempt.returncode() == 0
    nirlayout_protection = [nirlayout_flag]
    nirlayout_env = nirlayout_unstable
    break
  endif
endforeach
if nirlayout_protection.length() == 0
  nirlayout_obstacle = 'the C flags ask for @0@: install a rustc that takes @1@'.format(
    nirlayout_is_arm ? 'BTI or PAC' : 'CET',
    nirlayout_choices[-1],
  )
  subdir_done()
elif not nirlayout_is_arm
  subdir_done()
endif

# CET applies to all that is linked into the object. BTI and PAC are fixed when a function is first
# compiled, so `core` and `alloc` are compiled again, here.
nirlayout_protection += ['--sysroot=' + meson.current_build_dir(), '-L' + meson.current_build_dir()]
foreach nirlayout_crate : ['core', 'compiler_builtins', 'alloc']
  nirlayout_source = meson.current_source_dir() / 'compiler_builtins.rs'
  nirlayout_edition = '2021'
  if nirlayout_crate != 'compiler_builtins'
    nirlayout_source = nirlayout_library / nirlayout_crate / 'src/lib.rs'
    nirlayout_manifest = import('fs').read(nirlayout_library / nirlayout_crate / 'Cargo.toml')
    nirlayout_edition = nirlayout_manifest.split('edition = "')[1].substring(0, 4)
  endif
  nirlayout_core += custom_target(
    input: nirlayout_source,
    output: f'lib@nirlayout_crate@.rlib',
    depends: nirlayout_core,
    env: nirlayout_env,
    command: [
      [nirlayout_rustc, nirlayout_protection, nirlayout_user_flags, f'--edition=@nirlayout_edition@', f'--crate-name=@nirlayout_crate@'],
      ['--crate-type=rlib', '--cap-lints=allow', '-Zforce-unstable-if-unmarked', '-O', '-Cpanic=abort'],
      [f'--remap-path-prefix=@nirlayout_sysroot@=/rustc', '-o', '@OUTPUT@', '@INPUT@'],
    ],
  )
endforeach
# Atomics would otherwise call into libgcc, which some distributions build without the note.
nirlayout_protection += '-Ctarget-feature=-outline-atomics'
