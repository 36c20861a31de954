check_dependency = dependency('check', required: false)
if not check_dependency.found()
  warning('Check is not installed, so there are no tests; `tools/dev test` installs it.')
  subdir_done()
endif

source_root_argument = '-DSOURCE_ROOT="@0@"'.format(meson.project_source_root())
support = static_library('support',
  'support/builder.c', 'support/main.c', 'support/random.c', 'support/scratch.c', 'support/shorthand.c',
  'support/text_format.c', 'support/wire.c',
  include_directories: '.',
  c_args: source_root_argument,
  dependencies: [core_dependency, check_dependency],
  build_by_default: false,
)
support_dependency = declare_dependency(
  link_with: support,
  include_directories: '.',
  dependencies: [core_dependency, check_dependency],
)

foreach path : run_command('sh', '-c', 'ls */test_*.c */*/test_*.c 2>/dev/null; true', check: true).stdout().split()
  name = path.replace('/test_', '/').replace('.c', '')
  test(name, executable('test_' + name.underscorify(), path, dependencies: support_dependency, build_by_default: false),
    suite: 'unit',
    timeout: 300,
  )
endforeach

subdir('fuzz')

if is_variable('program')
  foreach path : run_command('sh', '-c', 'ls cli/test_*.py project/test_*.py 2>/dev/null; true', check: true).stdout().split()
    test(path.replace('/test_', '/').replace('.py', ''), python,
      args: files('run.py', path),
      env: {'ONNX_AUDIT': program.full_path(), 'ONNX_AUDIT_SANITIZER': get_option('b_sanitize')},
      depends: [program, shared, archive],
      suite: 'program',
      timeout: 300,
    )
  endforeach
endif
