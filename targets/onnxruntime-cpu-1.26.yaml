# Written by tools/generate/targets.py. Do not edit.
extends: onnxruntime-cpu-1.25
name: onnxruntime-cpu-1.26
runtime:
  version: ONNX Runtime 1.26.0
  evidence: read from its kernel registry, and run against the runtime
  schemas: onnxruntime-1.26
operators:
  ConvInteger:
    - {opsets: [10, 2147483647], input0: [uint8, int8], input1: [uint8, int8]}
    - {opsets: [10, 2147483647], attributes: {auto_pad: [SAME_UPPER, SAME_LOWER], dilations: {not: [[1], [1, 1], [1, 1, 1], [1, 1, 1, 1]]}}, refused: "remove auto_pad, and state the padding in pads"}
  Gelu:
    - {opsets: [20, 2147483647], input0: [float32, float16], widens: false}
    - {opsets: [20, 2147483647], input0: [float64], attributes: {approximate: [tanh]}, required: [approximate], widens: false}
  MatMulInteger:
    - {opsets: [10, 2147483647], input0: [uint8, int8], input1: [uint8, int8]}
  QLinearConv:
    - {opsets: [10, 2147483647], input0: [int8], input3: [int8], input7: [int8]}
    - {opsets: [10, 2147483647], input0: [uint8], input3: [uint8, int8], input7: [uint8]}
    - {opsets: [10, 2147483647], attributes: {auto_pad: [SAME_UPPER, SAME_LOWER], dilations: {not: [[1], [1, 1], [1, 1, 1], [1, 1, 1, 1]]}}, refused: "remove auto_pad, and state the padding in pads"}
  QLinearMatMul:
    - {opsets: [10, 20], input0: [int8], input3: [int8], input7: [int8]}
    - {opsets: [10, 20], input0: [uint8], input3: [uint8, int8], input7: [uint8]}
    - {opsets: [21, 2147483647], input0: [int8], input1: [float32], input3: [int8], input7: [int8]}
    - {opsets: [21, 2147483647], input0: [uint8], input1: [float32], input3: [uint8, int8], input7: [uint8]}
  RegexFullMatch:
    - {opsets: [20, 2147483647]}
  TfIdfVectorizer:
    - {opsets: [9, 2147483647], input0: [int32, int64, string]}
  TopK:
    - {opsets: [1, 5], input0: [float32, float64], widens: false}
    - {opsets: [6, 10], input0: [float32, float64]}
    - {opsets: [11, 2147483647], input0: [float32, uint8, int8, int16, int32, int64, float64]}
  ai.onnx.ml.TreeEnsemble:
    - {opsets: [5, 2147483647], input0: [float32, float64]}
  com.microsoft.FusedMatMul:
    - {opsets: [1, 2147483647], input0: [float32, float64]}
