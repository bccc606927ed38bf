foreach flavour, library : flavours
  program = executable(
    f'blocks-@flavour@',
    ['../common/cases.c', 'blocks.c'],
    dependencies: library,
    include_directories: common,
  )
  test(f'blocks-@flavour@', program, workdir: shader_dir / 'blocks')
endforeach
