# The Python package. It also comes together in the build folder, where the tests import it.
package_files = ['__init__.py', '_errors.py', '_library.py', '_options.py', '_report.py', 'py.typed']
foreach name : package_files
  configure_file(input: name, output: name, copy: true)
endforeach

# meson-python ties whatever lies in platlib to one release of Python. This library is no extension, and serves them all.
package_folder = get_option('wheel') ? python.get_install_dir(pure: true, subdir: 'onnx_audit') : ''

# The system's static libraries are compiled for programs. They fit in a library once their symbols are hidden.
takes_archives = holds_libraries and not meson.is_cross_build() and host_machine.system() == 'linux'
package_library = shared_library('onnxaudit', takes_archives ? 'no_stdin.c' : [],
  name_prefix: 'lib',
  link_whole: core,
  vs_module_defs: configure_file(input: 'exports.def.in', output: 'exports.def',
    configuration: {'SYMBOLS': import('fs').read(meson.project_source_root() / 'include/symbols.txt')},
  ),
  dependencies: holds_libraries ? static_libraries : libraries,
  link_args: takes_archives ? ['-Wl,--exclude-libs,libjansson.a:libprotobuf-c.a:libyaml.a', '-Wl,--wrap=stdin'] : [],
  build_by_default: get_option('wheel'),
  install: get_option('wheel'),
  install_dir: package_folder,
)

if get_option('wheel')
  install_data(package_files, install_dir: package_folder)
  if get_option('notices') != ''
    install_data(get_option('notices'), rename: 'notices.txt', install_dir: package_folder)
  endif
endif
