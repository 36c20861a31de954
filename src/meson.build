includes = include_directories('.', '../include', '../proto')

core_sources = run_command('sh', '-c', 'find . -name "*.c" ! -path "./cli/*" | sort', check: true).stdout().split()
cli_sources = files(run_command('sh', '-c', 'find cli -name "*.c" | sort', check: true).stdout().split())

core = static_library('core', core_sources, generated,
  include_directories: includes,
  dependencies: headers,
  gnu_symbol_visibility: 'hidden',
  pic: true,
)
core_dependency = declare_dependency(
  link_with: core,
  sources: proto_sources[1],
  include_directories: includes,
  dependencies: libraries,
)
