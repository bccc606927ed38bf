# glsl_types.h includes this header by this path, and Mesa does not write it until the build.
configure_file(
  input: [nirlayout_src / 'util/format/u_format_table.py', nirlayout_src / 'util/format/u_format.yaml'],
  output: 'u_format_gen.h',
  command: [prog_python, '-B', '@INPUT@', '--enums'],
  capture: true,
)
