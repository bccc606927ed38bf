# The CMake package. Its paths are relative to its own folder, so that the prefix can be moved.

fs = import('fs')
package_dir = get_option('libdir') / 'cmake/nirlayout'
package = {'VERSION': meson.project_version(), 'DEFAULT_FLAVOUR': default_flavour}
foreach folder : ['bindir', 'includedir']
  package += {
    folder.to_upper(): fs.as_posix(
      fs.relative_to(get_option('prefix') / get_option(folder), get_option('prefix') / package_dir),
    ),
  }
endforeach
package += {
  'SHARED_FILE': fs.name(shared.full_path()),
  'IMPORT_FILE': nirlayout_cc.get_define('_MSC_VER') == '' ? 'libnirlayout.dll.a' : 'nirlayout.lib',
  'STATIC_FILE': fs.name(static.full_path()),
  'POINTER_SIZE': nirlayout_cc.sizeof('void *'),
}

foreach name : ['nirlayoutConfig.cmake', 'nirlayoutConfigVersion.cmake']
  configure_file(input: f'@name@.in', output: name, configuration: package, format: 'cmake@', install_dir: package_dir)
endforeach
install_data('nirlayoutHostHeader.cmake', install_dir: package_dir)
