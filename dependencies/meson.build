# protobuf-c, libyaml and jansson: the system's, or else built from the sources that tools/fetch_sources unpacks.
sources = get_option('dependency_sources')
builds_dependencies = sources != ''
static_libraries = libraries
headers = []

system_libraries = builds_dependencies ? {} : {'libprotobuf-c': 'protobuf-c', 'yaml-0.1': 'yaml', 'jansson': 'jansson'}

# All at once, and with the cure: whoever runs `pip install` may never have built a C program.
missing = find_program('protoc-c', required: false).found() ? [] : ['protoc-c']
foreach package, library_name : system_libraries
  missing += dependency(package, required: false).found() ? [] : [package]
endforeach
missing += import('python').find_installation(modules: ['yaml'], required: false).found() ? [] : ['PyYAML']
if missing.length() > 0
  error('\n'.join([
    'To build onnx-audit, this machine lacks @0@. Use a wheel, which needs none of them, or run:'.format(', '.join(missing)),
    '  Debian, Ubuntu: sudo apt install pkgconf protobuf-c-compiler libprotobuf-c-dev libyaml-dev libjansson-dev python3-yaml',
    '  macOS:          brew install pkgconf protobuf-c libyaml jansson',
  ]))
endif

if not builds_dependencies
  foreach package, library_name : system_libraries
    found = dependency(package)
    libraries += found
    headers += found.partial_dependency(compile_args: true, includes: true)
    static_libraries += cc.find_library(library_name, static: true, required: false)
  endforeach
  subdir_done()
endif

configure_file(input: sources / 'jansson/src/jansson_config.h.in', output: 'jansson_config.h', configuration: {
  'json_inline': 'inline', 'json_have_long_long': 1, 'json_have_localeconv': 1, 'json_have_atomic_builtins': 1,
  'json_have_sync_builtins': 1, 'var': 'var',
})
configure_file(output: 'jansson_private_config.h', configuration: {
  'HAVE_STDINT_H': 1, 'HAVE_UNISTD_H': 1, 'HAVE_FCNTL_H': 1, 'HAVE_SYS_TYPES_H': 1, 'HAVE_SYS_STAT_H': 1,
  'HAVE_ATOMIC_BUILTINS': 1, 'INITIAL_HASHTABLE_ORDER': 3, 'USE_URANDOM': 1, 'USE_WINDOWS_CRYPTOAPI': 1,
})

recipes = {
  'protobuf-c': {'include': '.', 'folder': 'protobuf-c', 'files': ['protobuf-c'], 'defines': []},
  'libyaml': {
    'include': 'include', 'folder': 'src', 'files': ['api', 'parser', 'reader', 'scanner'],
    # Only yaml_get_version gives these, and nothing calls it.
    'defines': ['YAML_VERSION_STRING=""', 'YAML_VERSION_MAJOR=0', 'YAML_VERSION_MINOR=0', 'YAML_VERSION_PATCH=0'],
  },
  'jansson': {
    'include': 'src', 'folder': 'src',
    'files': [
      'dump', 'error', 'hashtable', 'hashtable_seed', 'load', 'memory', 'pack_unpack', 'strbuffer', 'strconv', 'utf',
      'value',
    ],
    'defines': ['HAVE_CONFIG_H'],
  },
}

foreach name, recipe : recipes
  header = declare_dependency(
    include_directories: include_directories('.', sources / name / recipe['include'], is_system: true),
  )
  paths = []
  foreach file : recipe['files']
    paths += sources / name / recipe['folder'] / file + '.c'
  endforeach
  arguments = ['-w']
  foreach define : recipe['defines']
    arguments += '-D' + define
  endforeach
  built = static_library(name, paths, c_args: arguments, dependencies: header, gnu_symbol_visibility: 'hidden', pic: true)
  headers += header
  libraries += declare_dependency(link_with: built, dependencies: header)
endforeach
static_libraries = libraries
