# Written by tools/generate/targets.py. Do not edit.
extends: onnxruntime-cpu-1.25
name: onnxruntime-cpu-1.26
runtime:
  version: ONNX Runtime 1.26.0
  evidence: read from its kernel registry, and run against the runtime
  schemas: onnxruntime-1.26
operators:
  TopK:
    - {opsets: [1, 5], input0: [float32, float64], widens: false}
    - {opsets: [6, 10], input0: [float32, float64]}
    - {opsets: [11, 2147483647], input0: [float32, uint8, int8, int16, int32, int64, float64]}
  com.microsoft.FusedMatMul:
    - {opsets: [1, 2147483647], input0: [float32, float64]}
