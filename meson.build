project('onnx-audit', 'c',
  version: '1.1.0',
  meson_version: '>=0.61.0',
  default_options: ['c_std=c11', 'warning_level=2', 'buildtype=release', 'optimization=2'],
)

cc = meson.get_compiler('c')
add_project_arguments(
  '-D_GNU_SOURCE', '-D_FILE_OFFSET_BITS=64', '-DOXA_VERSION="@0@"'.format(meson.project_version()),
  '-DOXA_ASSERTIONS=@0@'.format(get_option('b_sanitize') == 'none' ? 0 : 1),
  cc.get_supported_arguments('-Wshadow', '-Wconversion', '-Wformat=2', '-Wstrict-prototypes', '-Wmissing-prototypes', '-Wvla'),
  '-ffp-contract=off', # a fused multiply-add would round differently from one processor to another
  language: 'c',
)

is_windows = host_machine.system() == 'windows'
if is_windows
  # A printf that rounds as glibc's does, and gmtime_r.
  add_project_arguments('-D__USE_MINGW_ANSI_STDIO=1', '-D_POSIX_THREAD_SAFE_FUNCTIONS', language: 'c')
endif

python = get_option('wheel') ? import('python').find_installation() : find_program('python3')
libraries = [dependency('threads'), cc.find_library('m')]
subdir('dependencies')

subdir('proto')
generated = [proto_sources]
subdir('targets')
subdir('src/schema')
subdir('src/findings/recipes')
subdir('src/report/html')
subdir('src')

# A wheel is to need no library but the system's own.
holds_libraries = true
foreach library : static_libraries
  holds_libraries = holds_libraries and library.found()
endforeach
if get_option('wheel') and not holds_libraries
  warning('Some static libraries are missing, so this wheel will need the shared protobuf-c, libyaml and jansson.')
endif

# Loading five shared libraries would take a quarter of a typical run.
links_statically = get_option('static_program').require(
  get_option('b_sanitize') == 'none' and not get_option('b_coverage') and not builds_dependencies and cc.links(
    '''char yaml_get_version_string(void), jansson_version_str(void), protobuf_c_version(void);
       int main(void) { return yaml_get_version_string() + jansson_version_str() + protobuf_c_version(); }''',
    args: ['-fPIE', '-static-pie'], dependencies: static_libraries, name: 'a static program',
  ),
  error_message: 'a static program needs the system\'s static libraries, and no instrumentation',
).allowed()
program = executable('onnx-audit', cli_sources, proto_sources[1],
  include_directories: includes,
  link_with: core,
  dependencies: headers + (links_statically or (holds_libraries and get_option('wheel')) ? static_libraries : libraries),
  c_args: '-fPIE',
  link_args: links_statically ? ['-static-pie'] : [],
  install: true,
)

subdir('python/onnx_audit')
if not get_option('wheel')
  subdir('include')
  subdir('packaging')
  subdir('tests')
endif
