target_files = files(
  'mlir-tensorrt.yaml',
  'onnx-runtime-ir.yaml',
  'onnx.yaml',
  'rlx.yaml',
)

generated += custom_target('builtin_data',
  input: target_files,
  output: 'builtin_data.c',
  command: [python, files('embed.py'), '@OUTPUT@', '@INPUT@'],
)
