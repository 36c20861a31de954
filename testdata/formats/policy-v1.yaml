# Every key of version 1. Later releases must read this file as it is.
version: 1
name: camera-fleet
description: What the cameras can run
extends: tensorrt-10.1
dtypes:
  supported: [float32, float16, int32, bool]
  only: {uint8: [input, output], int8: [quantized]}
  converted:
    float64: float32
    int64: {to: int32, overflow: clamp}
  denied: [bfloat16]
  suggest: {bfloat16: float32}
containers: [sequence]
limits:
  ir_version: 10
  opsets: {ai.onnx: [9, 20]}
  rank: 8
  tensor_elements: 2147483647
  tensor_bytes: 1 GiB
  weight_bytes: 500 MB
  activation_bytes: 256 MiB
  alignment: 4096
  static_shapes: true
dims: {batch: 1}
shapes: {image: [1, 3, 224, 224]}
operators:
  Conv: [float32, float16]
  com.example.MyPlugin: any
  '*': none
runtime:
  version: firmware 7
  evidence: run on a camera
fallback: onnxruntime-cpu-1.30
rules: {converted-dtype: error, nan-value: off}
waivers:
  - rule: unsupported-dtype
    model: "nlp/**"
    tensor: "position_ids*"
    reason: cast by the server
    expires: 2027-06-30
  - {rule: unsupported-operand, node: "/head/*", dtype: int32, reason: a plugin takes it}
