# Written by tools/generate/targets.py. Do not edit.
extends: onnxruntime-cpu-1.29
name: onnxruntime-cpu-1.30
runtime:
  version: ONNX Runtime 1.30.0
  evidence: read from its kernel registry, and run against the runtime
  schemas: onnxruntime-1.30
  faults: [float16-castlike, float64-silu, float64-integer-matmul, relu-clip, pad-max-pool, pad-average-pool,
    pad-unpadded-pool, cast-layer-norm, cast-contrib-norm, per-axis-matmul]
operators:
  Gemm:
    - {opsets: [7, 2147483647], input0: [float32, float64]}
  LayerNormalization:
    - {opsets: [1, 9], input0: [float16], input1: [float16], output1: [], widens: false}
    - {opsets: [1, 9], input0: [float16], input1: [float16], output1: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, complex64, complex128, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4, float4e2m1, float8e8m0, uint2, int2], attributes: {stash_type: [1]}, required: [output1], widens: false}
    - {opsets: [1, 9], input0: [float32], input1: [float32], output1: [], widens: false}
    - {opsets: [1, 9], input0: [float32], input1: [float32], output1: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, complex64, complex128, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4, float4e2m1, float8e8m0, uint2, int2], attributes: {stash_type: [1]}, required: [output1], widens: false}
    - {opsets: [1, 9], input0: [float64], input1: [float64], output1: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, complex64, complex128, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4, float4e2m1, float8e8m0, uint2, int2], attributes: {stash_type: [1]}, required: [output1], widens: false}
    - {opsets: [1, 16], input0: [bfloat16], input1: [bfloat16], output1: [], widens: false}
    - {opsets: [1, 16], input0: [bfloat16], input1: [bfloat16], output1: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, complex64, complex128, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4, float4e2m1, float8e8m0, uint2, int2], attributes: {stash_type: [1]}, required: [output1], widens: false}
    - {opsets: [1, 16], input0: [float64], input1: [float64], output1: [], widens: false}
    - {opsets: [6, 9], input0: [float16], input1: [float32], output1: [], attributes: {stash_type: [10, 16]}, required: [stash_type], widens: false}
    - {opsets: [6, 9], input0: [float32], input1: [float16], output1: [], attributes: {stash_type: [10, 16]}, required: [stash_type], widens: false}
    - {opsets: [10, 16], input0: [float32, float16], input1: [float32, float16], output1: [], widens: false}
    - {opsets: [10, 16], input0: [float32, float16], input1: [float32, float16], output1: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, complex64, complex128, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4, float4e2m1, float8e8m0, uint2, int2], attributes: {stash_type: [1, 11]}, required: [output1], widens: false}
    - {opsets: [10, 16], input0: [float32, float16], input1: [float64], attributes: {stash_type: [1, 11]}, widens: false}
    - {opsets: [10, 16], input0: [float64], input1: [float32, float16], attributes: {stash_type: [1, 11]}, widens: false}
    - {opsets: [10, 16], input0: [float64], input1: [float64], output1: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, complex64, complex128, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4, float4e2m1, float8e8m0, uint2, int2], attributes: {stash_type: [1, 11]}, required: [output1], widens: false}
    - {opsets: [13, 16], input0: [bfloat16], input1: [float32, float16, float64], attributes: {stash_type: [1, 11]}, widens: false}
    - {opsets: [17, 2147483647], input0: [float32, float16, float64, bfloat16], output1: [float32], output2: [float32]}
  MatMul:
    - {opsets: [1, 5], input0: [float32, float64], widens: false}
    - {opsets: [6, 8], input0: [float32, float64]}
    - {opsets: [9, 2147483647], input0: [float32, int32, int64, float64, uint32, uint64]}
  SimplifiedLayerNormalization:
    - {opsets: [1, 5], input0: [bfloat16], input1: [bfloat16], output1: [float32], widens: false}
    - {opsets: [1, 5], input0: [float16], input1: [float16], output1: [float32], widens: false}
    - {opsets: [1, 5], input0: [float32], input1: [float32], output1: [float32], widens: false}
    - {opsets: [1, 5], input0: [float64], input1: [float64], output1: [float32], widens: false}
    - {opsets: [6, 2147483647], input0: [bfloat16], input1: [bfloat16], output1: [float32]}
    - {opsets: [6, 2147483647], input0: [float16], input1: [float16], output1: [float32]}
    - {opsets: [6, 2147483647], input0: [float32], input1: [float32], output1: [float32]}
    - {opsets: [6, 2147483647], input0: [float64], input1: [float64], output1: [float32]}
  com.microsoft.EngramGate:
    - {opsets: [1, 2147483647], input0: [float32, float16]}
  com.microsoft.GatedAdd:
    - {opsets: [1, 2147483647], input0: [float32, float16]}
  com.microsoft.GatedRMSNorm:
    - {opsets: [1, 2147483647], input0: [float32, float16]}
  com.microsoft.GroupQueryAttention:
    - {opsets: [1, 2147483647], input0: [float16], input3: [uint8, int8, float16], input4: [uint8, int8, float16], output1: [uint8, int8, float16], output2: [uint8, int8, float16]}
    - {opsets: [1, 2147483647], input0: [float32], input3: [float32, uint8, int8], input4: [float32, uint8, int8], output1: [float32, uint8, int8], output2: [float32, uint8, int8]}
  com.microsoft.LinearAttentionGate:
    - {opsets: [1, 2147483647], input0: [float32, float16]}
  com.microsoft.NGramHashMapping:
    - {opsets: [1, 2147483647], input0: [int32, int64]}
  com.microsoft.SkipLayerNormalization:
    - {opsets: [1, 2147483647], input0: [float32, float16, bfloat16]}
  com.microsoft.SkipSimplifiedLayerNormalization:
    - {opsets: [1, 2147483647], input0: [float32, float16, bfloat16]}
