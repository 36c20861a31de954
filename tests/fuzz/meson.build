# Each harness is a test that replays kept inputs. With libFuzzer's instrumentation, it is a fuzzer too.
fuzzing = '-fsanitize=fuzzer-no-link' in get_option('c_args')
inputs = {'model': '{fuzz/model/*,cases/*/model.onnx}', 'policy': 'fuzz/policy/*', 'baseline': 'fuzz/baseline/*'}
wrap_argument = '-Wl,--wrap=file_read_all'

foreach name, pattern : inputs
  harness = ['fuzz.c', 'fuzz_@0@.c'.format(name)]
  common = {
    'c_args': [source_root_argument, '-DFUZZ_INPUTS="@0@"'.format(pattern)],
    'dependencies': support_dependency,
    'build_by_default': false,
  }
  replay = executable('replay_' + name, harness, 'replay.c', link_args: wrap_argument, kwargs: common)
  test('fuzz/' + name, replay, suite: 'unit', timeout: 300)
  if fuzzing
    executable('fuzz_' + name, harness, name == 'model' ? ['mutator.c'] : [],
      link_args: [wrap_argument, '-fsanitize=fuzzer'],
      kwargs: common,
    )
  endif
endforeach
