# From reading, compiling and running small models. It checks neither the IR version nor the opset.
# The types below 8 bits and the float8 types were tried as input, output and cast constant, not in arithmetic.
# Of operators, only one fact is known: Cast does not compile to or from string.
name: openvino-2026.4
description: OpenVINO's ONNX frontend and CPU plugin, dtypes and limits only
runtime:
  version: OpenVINO 2026.4.0
  evidence: run against the runtime
  interface_containers: []
dtypes:
  supported: [float32, float16, bfloat16, int8, uint8, int16, uint16, int32, bool, int4, uint4, float8e4m3fn,
              float8e5m2, float4e2m1, float8e8m0]
  only:
    string: [input, output]
  converted:
    float64: {to: float32, overflow: clamp}
    int64: {to: int32, overflow: clamp}
    uint32: {to: int32, overflow: clamp}
    uint64: {to: int32, overflow: clamp}
containers: [sequence]
limits:
  rank: 32
operators:
  '*': any
  Cast:
    - {input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e5m2, uint4, int4, float4e2m1, float8e8m0], output0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e5m2, uint4, int4, float4e2m1, float8e8m0]}
