# These two run the onnx-audit that is on PATH.
- id: onnx-audit
  name: onnx-audit
  description: Check the ONNX models that changed.
  entry: onnx-audit check --allow-empty
  language: system
  files: '(?i)\.onnx$'
  types: []
  types_or: [file, symlink]
  require_serial: true
- id: onnx-audit-all
  name: onnx-audit (all models)
  description: Check every ONNX model, on any commit; this also catches a change to a policy, a baseline or external data.
  entry: onnx-audit check --allow-empty
  language: system
  pass_filenames: false
  always_run: true

# The same two, for which pre-commit builds and installs the program.
- id: onnx-audit-pip
  name: onnx-audit
  description: Install onnx-audit, and check the ONNX models that changed.
  entry: onnx-audit check --allow-empty
  language: python
  files: '(?i)\.onnx$'
  types: []
  types_or: [file, symlink]
  require_serial: true
- id: onnx-audit-all-pip
  name: onnx-audit (all models)
  description: Install onnx-audit, and check every ONNX model, on any commit.
  entry: onnx-audit check --allow-empty
  language: python
  pass_filenames: false
  always_run: true
