extends: onnxruntime-coreml-1.24
name: onnxruntime-directml-1.24
description: ONNX Runtime's DirectML provider, which falls back to the CPU
runtime:
  version: ONNX Runtime 1.24
  evidence: read from its docs and source; never run
