if meson.is_cross_build()
  subdir_done() # tools/run_ports.py tests these
endif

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

# 'load/cuts' is load/test_cuts.c, and 'cli/size' is cli/test_size.py.
unit_tests = [
  'analysis/analysis', 'analysis/shapes/expression', 'analysis/shapes/invalid_nodes', 'analysis/shapes/operators',
  'analysis/size/external', 'analysis/types/infer', 'analysis/values/stats',
  'analysis/values/lanes', 'analysis/values/threads', 'api/audit', 'api/commands',
  'api/dtype', 'api/no_memory', 'api/threads',
  'audit/baseline_file', 'audit/triage_memory', 'audit/waiver_match', 'base/file', 'base/glob', 'base/hash',
  'base/memory', 'base/numbers', 'base/parallel', 'base/path', 'base/text', 'dtype/coding', 'dtype/compare',
  'dtype/table', 'load/cuts', 'load/payload', 'load/tables', 'model/shapes_and_types', 'ops/registry', 'policy/builtin',
  'policy/document', 'policy/policy', 'report/diff_memory', 'report/size_memory', 'schema/schema',
  'support/builder',
]
program_tests = [
  'cli/bad_files', 'cli/baseline', 'cli/cases', 'cli/ci_formats', 'cli/commands', 'cli/conditions', 'cli/destinations',
  'cli/advice', 'cli/damage', 'cli/diff', 'cli/diff_damage', 'cli/diff_folders',
  'cli/discovery', 'cli/dtype_rules', 'cli/external', 'cli/float6',
  'cli/git', 'cli/growth', 'cli/jobs', 'cli/limit_rules', 'cli/limits',
  'cli/loader_habits', 'cli/long_runs', 'cli/nodes', 'cli/operand_fit', 'cli/operator_rules',
  'cli/placement', 'cli/probed_targets', 'cli/quantization',
  'cli/reencoding', 'cli/releases', 'cli/repository', 'cli/runtime_faults',
  'cli/platforms', 'cli/windows', 'cli/scope', 'cli/shapes', 'cli/size', 'cli/size_deployment', 'cli/values_duplicates',
  'cli/size_projection', 'cli/source_targets', 'cli/storage', 'cli/streams', 'cli/targets',
  'cli/value_faults', 'cli/value_rules', 'cli/values',
  'cli/waivers', 'cli/wire', 'project/build', 'project/ci_examples', 'project/dev', 'project/examples', 'project/layers',
  'project/pull_request',
  'project/library', 'project/policy_schema',
]
fs = import('fs')

foreach name : unit_tests
  source = fs.parent(name) / 'test_' + fs.name(name) + '.c'
  test(name, executable('test_' + name.underscorify(), source, dependencies: support_dependency, build_by_default: false),
    suite: 'unit',
    timeout: 300,
  )
endforeach

subdir('fuzz')

foreach name : program_tests
  test(name, python,
    args: files('run.py', fs.parent(name) / 'test_' + fs.name(name) + '.py'),
    env: {'ONNX_AUDIT': program.full_path(), 'ONNX_AUDIT_SANITIZER': get_option('b_sanitize')},
    depends: [program, shared, archive],
    suite: 'program',
    timeout: 300,
  )
endforeach

pytest = find_program('pytest-3', 'pytest', required: false)
# Python cannot load a library that needs a sanitizer's runtime.
if pytest.found() and get_option('b_sanitize') == 'none' and not meson.is_cross_build()
  test('python/binding', pytest,
    args: ['-q', '-p', 'no:cacheprovider', files('python/test_binding.py')],
    env: {
      'ONNX_AUDIT': program.full_path(), 'PYTHONPATH': meson.project_build_root() / 'python',
      'PYTHONDONTWRITEBYTECODE': '1',
    },
    depends: [program, package_library],
    suite: 'program',
    timeout: 300,
  )
endif
