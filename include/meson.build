# libonnxaudit: the public API over the same objects as the program.
install_headers(
  'onnxaudit/audit.h', 'onnxaudit/command.h', 'onnxaudit/dtype.h', 'onnxaudit/model.h', 'onnxaudit/onnxaudit.h',
  'onnxaudit/status.h',
  subdir: 'onnxaudit',
)

shared = shared_library('onnxaudit',
  link_whole: core,
  dependencies: libraries,
  version: meson.project_version(),
  soversion: '1',
  install: true,
)

# An archive does not hide symbols. So the objects are joined into one, in which all but the API can be made local.
# That takes GNU's tools.
archive = []
if host_machine.system() == 'linux' and not meson.is_cross_build()
  joined = custom_target(
    input: core,
    output: 'joined.o',
    command: [cc.cmd_array(), '-r', '-nostdlib', '-Wl,--whole-archive', '@INPUT@', '-o', '@OUTPUT@'],
  )
  localized = custom_target(
    input: joined,
    output: 'onnxaudit.o',
    command: [find_program('objcopy'), '--wildcard', '--keep-global-symbol=oxa_*', '@INPUT@', '@OUTPUT@'],
  )
  archive = static_library('onnxaudit', localized, install: true)
endif

executable('vet', '../examples/vet.c', link_with: shared, build_by_default: false)

import('pkgconfig').generate(shared,
  name: 'onnxaudit',
  description: 'Audits the dtypes of ONNX models',
  libraries_private: libraries,
)
