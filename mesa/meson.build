# mesa/apply makes this the meson.build of src/compiler/nirlayout, in a Mesa tree.
#
# Gives with_nirlayout and, if that is true, nirlayout_object.

nirlayout_fs = import('fs')
nirlayout_root = meson.current_source_dir()
nirlayout_out = meson.current_build_dir()
# Level 3 would add 6 KB to every driver.
nirlayout_level = '2'

nirlayout_obstacle = get_option('nirlayout').disabled() ? 'the option is disabled' : ''
foreach nirlayout_step : ['meson/toolchain', 'meson/protection', 'meson/flags']
  if nirlayout_obstacle == ''
    subdir(nirlayout_step)
  endif
endforeach

if nirlayout_obstacle == ''
  # Reading a file makes meson run again when it changes, and so notice a fix to the code that we replace.
  foreach nirlayout_word : nirlayout_fs.read('compared.sha256').split()
    if nirlayout_fs.is_file(meson.project_source_root() / nirlayout_word)
      nirlayout_text = nirlayout_fs.read(meson.project_source_root() / nirlayout_word, encoding: 'latin-1')
    endif
  endforeach

  nirlayout_cfg = ['--cfg=in_mesa', '--cfg=hidden_symbols']
  nirlayout_ndebug = get_option('b_ndebug')
  nirlayout_is_release = nirlayout_ndebug == 'if-release' and get_option('buildtype') in ['release', 'plain']
  if not (nirlayout_ndebug == 'true' or nirlayout_is_release or nirlayout_cc.get_define('NDEBUG') != '')
    nirlayout_cfg += '--cfg=mesa_assertions'
  endif

  # The probe overfills bitfields on purpose, so its warnings are off.
  nirlayout_env += {'OUT_DIR': nirlayout_out}
  nirlayout_attempt = run_command(
    [prog_python, '-B', '-m', 'mesa.configure', nirlayout_out],
    [nirlayout_cc.cmd_array(), get_variable('pre_args', []), get_variable('c_cpp_args', [])],
    [get_variable('c_args', []), get_option('c_args')],
    [nirlayout_cc.get_supported_arguments('-w', '-fno-lto'), '-c'],
    (nirlayout_cc.get_argument_syntax() == 'msvc' ? '-Fo' : '-o') + nirlayout_out / 'probe/probe.o',
    ['--rustc', nirlayout_rustc, nirlayout_user_flags, nirlayout_as_object, nirlayout_cfg, '--color=never'],
    env: nirlayout_env + {'PYTHONPATH': nirlayout_root},
    check: false,
  )
  if nirlayout_attempt.returncode() == 0
    nirlayout_cfg += nirlayout_attempt.stdout().split()
  else
    nirlayout_obstacle = nirlayout_attempt.stderr().strip().split('\n')[-1]
  endif
endif

with_nirlayout = get_option('nirlayout').require(nirlayout_obstacle == '', error_message: nirlayout_obstacle).allowed()
summary(
  {
    'Types and transform feedback': with_nirlayout ? 'nirlayout' : 'Mesa\'s own C',
    'Because': with_nirlayout ? 'rustc @0@ can build it'.format(nirlayout_host_rust.version()) : nirlayout_obstacle,
  },
  section: 'nirlayout',
)

if with_nirlayout
  nirlayout_object = custom_target(
    output: 'nirlayout.o',
    depfile: 'nirlayout.d',
    depends: nirlayout_core,
    env: nirlayout_env,
    command: [nirlayout_for_host, nirlayout_as_object, nirlayout_cfg, nirlayout_emit_object],
  )
endif
