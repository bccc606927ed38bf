# Compares the structs and enums of this Mesa, as this C compiler lays them out, with the Rust side's.
# The build does the same, but by then it is too late to fall back on Mesa's own C.
#
# Takes what ../../meson/toolchain gives, and nirlayout_cfg. Sets nirlayout_obstacle on a mismatch.

# Reading a header makes meson run again when it changes.
foreach nirlayout_name : ['glsl_types.h', 'shader_enums.h', 'nir/nir_defines.h', 'nir/nir_xfb_info.h', '../util/blob.h']
  nirlayout_text = nirlayout_fs.read(nirlayout_compiler_dir / nirlayout_name)
endforeach

nirlayout_out = meson.current_build_dir()
nirlayout_src = nirlayout_fs.parent(nirlayout_compiler_dir)
subdir('util/format')

nirlayout_trial_env = nirlayout_env + {'CARGO_MANIFEST_DIR': nirlayout_root, 'OUT_DIR': nirlayout_out}
nirlayout_script = nirlayout_out / 'build-script'
nirlayout_quietly = ['--edition=2021', '--cap-lints=allow', '--color=never']
nirlayout_as_bitflags = ['--crate-name=bitflags', '--crate-type=rlib', nirlayout_root / 'vendor/bitflags/src/lib.rs']
nirlayout_compile_c = [nirlayout_cc.cmd_array(), pre_args, c_cpp_args, c_args, get_option('c_args')]
nirlayout_compile_c += [nirlayout_cc.get_supported_arguments('-w', '-fno-lto'), '-c']
foreach nirlayout_folder : [nirlayout_out, nirlayout_root, nirlayout_compiler_dir, nirlayout_src, nirlayout_src / '../include']
  nirlayout_compile_c += '-I' + nirlayout_folder
endforeach
nirlayout_to_object = (nirlayout_cc.get_argument_syntax() == 'msvc' ? '-Fo' : '-o') + nirlayout_out / 'probe.o'

foreach nirlayout_command : [
  [prog_python, '-B', nirlayout_compiler_dir / 'builtin_types_h.py', nirlayout_out / 'builtin_types.h'],
  [nirlayout_build_rustc, nirlayout_quietly, nirlayout_as_bitflags, '-o', nirlayout_out / 'libbitflags-build.rlib'],
  [
    [nirlayout_build_rustc, nirlayout_quietly, '--cfg=c_library', nirlayout_cfg, nirlayout_root / 'build.rs'],
    ['--extern=bitflags=' + nirlayout_out / 'libbitflags-build.rlib', '-o', nirlayout_script],
  ],
  [nirlayout_script],
  [nirlayout_compile_c, nirlayout_to_object, nirlayout_root / 'mesa/type_checks.c'],
  [nirlayout_compile_c, nirlayout_to_object, nirlayout_out / 'probe.c'],
  [nirlayout_script, nirlayout_out / 'probe.o'],
  [nirlayout_rustc, nirlayout_quietly, nirlayout_as_bitflags, '--emit=metadata', '--out-dir', nirlayout_out],
  [
    [nirlayout_rustc, nirlayout_quietly, '--cfg=c_library', nirlayout_cfg, nirlayout_root / 'src/lib.rs'],
    ['--crate-name=nirlayout', '--crate-type=lib', '-Cpanic=abort', '--emit=metadata', '--out-dir', nirlayout_out],
    '--extern=bitflags=' + nirlayout_out / 'libbitflags.rmeta',
  ],
]
  nirlayout_attempt = run_command(nirlayout_command, env: nirlayout_trial_env, check: false)
  if nirlayout_attempt.returncode() == 0
    continue
  endif
  nirlayout_text = nirlayout_attempt.stderr() + nirlayout_attempt.stdout()
  if nirlayout_text.contains('layout mismatch: ')
    nirlayout_text = nirlayout_text.split('layout mismatch: ')[1].split('unlike in Rust')[0]
    nirlayout_obstacle = f'layout mismatch: @nirlayout_text@unlike in Rust'
  else
    nirlayout_obstacle = 'it does not compile with this tree: ' + nirlayout_text.strip().split('\n')[0]
    foreach nirlayout_line : nirlayout_text.split('\n')
      if nirlayout_line.contains('error')
        nirlayout_obstacle = f'it does not compile with this tree: @nirlayout_line@'
        break
      endif
    endforeach
  endif
  break
endforeach
