# With libFuzzer's instrumentation (`tools/dev fuzz`) these are fuzzers; otherwise, tests that replay kept inputs.
fuzzing = '-fsanitize=fuzzer-no-link' in get_option('c_args')
inputs = {'model': '{fuzz/model/*,cases/*/model.onnx}', 'policy': 'fuzz/policy/*', 'baseline': 'fuzz/baseline/*'}

foreach name, pattern : inputs
  sources = ['fuzz.c', 'fuzz_@0@.c'.format(name)]
  if not fuzzing
    sources += 'replay.c'
  elif name == 'model'
    sources += 'mutator.c'
  endif
  fuzzer = executable('fuzz_' + name, sources,
    c_args: [source_root_argument, '-DFUZZ_INPUTS="@0@"'.format(pattern)],
    link_args: ['-Wl,--wrap=file_read_all'] + (fuzzing ? ['-fsanitize=fuzzer'] : []),
    dependencies: support_dependency,
    build_by_default: false,
  )
  if not fuzzing
    test('fuzz/' + name, fuzzer, suite: 'unit', timeout: 300)
  endif
endforeach
