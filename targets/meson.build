target_files = files(
  'mlir-tensorrt.yaml',
  'onnx-runtime-ir.yaml',
  'onnx.yaml',
  'opencv-4.13.yaml',
  'opencv-5.0.yaml',
  'openvino-2026.4.yaml',
  'rlx.yaml',
  'tensorrt-10.1.yaml',
  'tensorrt-11.1.yaml',
  'tensorrt-8.6.yaml',
)

generated += custom_target('builtin_data',
  input: target_files,
  output: 'builtin_data.c',
  command: [python, files('embed.py'), '@OUTPUT@', '@INPUT@'],
)
