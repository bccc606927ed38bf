# Runs rustc as cargo would: on bitflags, on the build script, and then on the crate.
#
# Takes what ../toolchain, ../protection and ../flags give, and nirlayout_root, nirlayout_cfg,
# nirlayout_visibilities and nirlayout_headers, a dependency with the C side's headers.
# Gives in nirlayout_objects an object for each visibility.

nirlayout_bitflags = {}
foreach nirlayout_machine, nirlayout_compiler : {'build': nirlayout_build_rustc, 'host': nirlayout_for_host}
  nirlayout_bitflags += {
    nirlayout_machine: custom_target(
      output: f'libbitflags-@nirlayout_machine@.rlib',
      depfile: f'bitflags-@nirlayout_machine@.d',
      depends: nirlayout_machine == 'host' ? nirlayout_core : [],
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
    [nirlayout_build_rustc, '--edition=2021', '--cfg=c_library', nirlayout_cfg, '--extern=bitflags=@INPUT@'],
    ['--out-dir=@PRIVATE_DIR@', '--emit=link=@OUTPUT@,dep-info=@DEPFILE@', nirlayout_root / 'build.rs'],
  ],
)

nirlayout_env += {'CARGO_MANIFEST_DIR': nirlayout_root, 'OUT_DIR': meson.current_build_dir()}
nirlayout_env += {'CARGO_PKG_VERSION': meson.project_version()}
nirlayout_generated = custom_target(
  output: ['symbols.rs', 'probe.c'],
  depfile: 'symbols.d',
  env: nirlayout_env,
  command: nirlayout_build_script,
)

# The C compiler lays the shared structs out in an object, and the crate does not compile unless its
# own are the same. The probe overfills bitfields on purpose, so its warnings are off.
nirlayout_probe_library = static_library(
  'nirlayout_probe',
  nirlayout_generated[1],
  c_args: nirlayout_cc.get_supported_arguments('-w', '-fno-lto'),
  dependencies: nirlayout_headers,
  override_options: ['b_lto=false', 'werror=false'],
  build_by_default: false,
)
nirlayout_c_layouts = custom_target(
  input: nirlayout_probe_library.extract_all_objects(recursive: false),
  output: 'c_layouts.rs',
  env: nirlayout_env,
  command: [nirlayout_build_script, '@INPUT@'],
)

nirlayout_objects = {}
foreach nirlayout_visibility : nirlayout_visibilities
  nirlayout_objects += {
    nirlayout_visibility: custom_target(
      input: nirlayout_bitflags['host'],
      output: f'nirlayout-@nirlayout_visibility@.o',
      depfile: f'nirlayout-@nirlayout_visibility@.d',
      depends: [nirlayout_generated, nirlayout_c_layouts],
      env: nirlayout_env,
      command: [
        [nirlayout_for_host, nirlayout_as_object, nirlayout_cfg, '--extern=bitflags=@INPUT@'],
        nirlayout_visibility == 'hidden' ? '--cfg=hidden_symbols' : [],
        nirlayout_emit_object,
      ],
    ),
  }
endforeach
