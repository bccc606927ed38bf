test('ignored-gather', find_program('ignored-gather'), suite: 'scripts')

vulkan = dependency('vulkan', version: '>= 1.3', required: false)
if vulkan.found() and not meson.is_cross_build()
  example = meson.project_source_root() / 'examples/draw'
  draw = executable('draw', example / 'main.c', dependencies: [nirlayout_dep, vulkan])
  test('draw', draw, args: ['quad.vert.spv', 'quad.frag.spv'], workdir: example, suite: 'long', timeout: 120)
else
  warning('SKIPPED: the example that draws, for want of Vulkan 1.3\'s headers and loader')
endif
