# Written by tools/generate/targets.py. Do not edit.
extends: onnxruntime-cpu-1.27
name: onnxruntime-cpu-1.29
runtime:
  version: ONNX Runtime 1.29.0
  schemas: onnxruntime-1.29
  memory: [fusion, reuse, repacking, einsum-product, scores, integer-columns, transposed-columns, gates,
    unpacked-weights]
  faults: [float16-weight-input, float16-castlike, float64-silu, float64-integer-matmul, relu-clip, pad-max-pool,
    pad-average-pool, pad-unpadded-pool, cast-layer-norm, cast-contrib-norm, per-axis-matmul]
limits:
  opsets:
    ai.onnx.preview: [1, 1]
operators:
  Cos:
    - {opsets: [7, 2147483647], input0: [float32, float64]}
  DepthToSpace:
    - {opsets: [1, 5], input0: [float32, float64], widens: false}
    - {opsets: [6, 10], input0: [float32, float64]}
    - {opsets: [11, 2147483647], input0: [float32, uint8, int8, float64]}
  Gemm:
    - {opsets: [7, 2147483647], input0: [float32, float16, float64]}
  MatMul:
    - {opsets: [1, 8], input0: [float32, float16, float64]}
    - {opsets: [9, 2147483647], input0: [float32, int32, int64, float16, float64, uint32, uint64]}
  SpaceToDepth:
    - {opsets: [1, 5], input0: [float32, uint8, int8, float64], widens: false}
    - {opsets: [6, 2147483647], input0: [float32, uint8, int8, float64]}
  TensorScatter:
    - {opsets: [24, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64, bfloat16]}
    - {opsets: [24, 2147483647], input0: [string], refused: "keep numbers in the cache, such as indices into a table of the strings"}
  Trilu:
    - {opsets: [14, 2147483647], input0: [float32, int32, int64, bool, float64]}
  com.microsoft.MRotaryEmbedding:
    - {opsets: [1, 2147483647], input0: [float32, float16]}
