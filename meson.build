project('onnx-audit', 'c',
  version: '1.0.0',
  meson_version: '>=1.0.0',
  default_options: ['c_std=c11', 'warning_level=2', 'buildtype=release', 'optimization=2'],
)

cc = meson.get_compiler('c')
add_project_arguments(
  '-D_GNU_SOURCE', '-D_FILE_OFFSET_BITS=64', '-DOXA_VERSION="@0@"'.format(meson.project_version()),
  cc.get_supported_arguments('-Wshadow', '-Wconversion', '-Wformat=2', '-Wstrict-prototypes', '-Wmissing-prototypes', '-Wvla'),
  language: 'c',
)

python = find_program('python3')
libraries = [
  dependency('libprotobuf-c'),
  dependency('yaml-0.1'),
  dependency('jansson'),
  dependency('threads'),
  cc.find_library('m'),
]

subdir('proto')
generated = [proto_sources]
subdir('targets')
subdir('src/schema')
subdir('src/report/html')
subdir('src')

program = executable('onnx-audit', cli_sources, dependencies: core_dependency, install: true)

subdir('include')
subdir('packaging')
subdir('tests')
