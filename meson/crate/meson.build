# Runs rustc as cargo would: on bitflags, on the build script, and then on the crate.
#
# Takes what ../toolchain gives, and nirlayout_root, nirlayout_cfg and nirlayout_visibilities.
# Gives nirlayout_generated, and in nirlayout_objects an object for each visibility.

nirlayout_common = ['--edition=2021', '--cfg=c_library']
foreach nirlayout_name : nirlayout_cfg
  nirlayout_common += f'--cfg=@nirlayout_name@'
endforeach

# Level 3 is a little faster, but would take a driver past its 100 KB.
nirlayout_level = 'in_mesa' in nirlayout_cfg ? '2' : '3'

# The last prefix that fits wins, and a build folder is often inside the source.
nirlayout_sysroot = run_command(nirlayout_host_rust.cmd_array(), '--print=sysroot', check: true).stdout().strip()
nirlayout_for_host = [
  nirlayout_rustc,
  ['-Copt-level=' + (get_option('optimization') == 's' ? 's' : nirlayout_level), '-Cpanic=abort', '-Ccodegen-units=1'],
  '-Cdebuginfo=' + (get_option('debug') ? '2' : '0'),
  f'--remap-path-prefix=@nirlayout_sysroot@=/rustc',
  f'--remap-path-prefix=@nirlayout_root@=nirlayout',
  '--remap-path-prefix=' + meson.global_build_root() + '=.',
]

nirlayout_bitflags = {}
foreach nirlayout_machine, nirlayout_compiler : {'build': nirlayout_build_rustc, 'host': nirlayout_for_host}
  nirlayout_bitflags += {
    nirlayout_machine: custom_target(
      output: f'libbitflags-@nirlayout_machine@.rlib',
      depfile: f'bitflags-@nirlayout_machine@.d',
      env: nirlayout_env,
      command: [
        nirlayout_compiler,
        ['--edition=2021', '--crate-name=bitflags', '--crate-type=rlib', '--cap-lints=allow'],
        ['--out-dir=@PRIVATE_DIR@', '--emit=link=@OUTPUT@,dep-info=@DEPFILE@'],
        nirlayout_root / 'vendor/bitflags/src/lib.rs',
      ],
    ),
  }
endforeach

nirlayout_build_script = custom_target(
  input: nirlayout_bitflags['build'],
  output: 'build-script',
  depfile: 'build-script.d',
  command: [
    [nirlayout_build_rustc, nirlayout_common, '--extern=bitflags=@INPUT@'],
    ['--out-dir=@PRIVATE_DIR@', '--emit=link=@OUTPUT@,dep-info=@DEPFILE@', nirlayout_root / 'build.rs'],
  ],
)

nirlayout_env += {
  'CARGO_MANIFEST_DIR': nirlayout_root,
  'CARGO_CFG_TARGET_POINTER_WIDTH': (8 * nirlayout_cc.sizeof('void *')).to_string(),
  'OUT_DIR': meson.current_build_dir(),
}
nirlayout_generated = custom_target(
  output: 'in_mesa' in nirlayout_cfg ? ['hidden.s', 'nirlayout_type_checks.h', 'nirlayout_xfb_checks.h'] : 'hidden.s',
  depfile: 'hidden.d',
  env: nirlayout_env,
  command: nirlayout_build_script,
)

nirlayout_objects = {}
foreach nirlayout_visibility : nirlayout_visibilities
  nirlayout_objects += {
    nirlayout_visibility: custom_target(
      input: nirlayout_bitflags['host'],
      output: f'nirlayout-@nirlayout_visibility@.o',
      depfile: f'nirlayout-@nirlayout_visibility@.d',
      depends: nirlayout_generated,
      env: nirlayout_env,
      command: [
        [nirlayout_for_host, nirlayout_common, '--extern=bitflags=@INPUT@'],
        nirlayout_visibility == 'hidden' ? '--cfg=hidden_symbols' : [],
        ['--crate-name=nirlayout', '--crate-type=staticlib', '-Clto'],
        # Without `link`, rustc skips the LTO that brings `core` into the object.
        ['--out-dir=@PRIVATE_DIR@', '--emit=obj=@OUTPUT@,link,dep-info=@DEPFILE@'],
        nirlayout_root / 'src/lib.rs',
      ],
    ),
  }
endforeach
