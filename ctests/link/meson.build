foreach flavour, library : flavours
  program = executable(
    f'pipeline-@flavour@',
    ['../common/cases.c', 'pipeline.c', 'layout.c'],
    dependencies: library,
    include_directories: common,
  )
  test(f'pipeline-@flavour@', program, workdir: shader_dir)
endforeach
