# Written by tools/generate/targets.py. Do not edit.
extends: onnxruntime-cpu-1.30
name: onnxruntime-cpu-1.31
runtime:
  version: ONNX Runtime 1.31.1
  evidence: probed, starting from the registry of 1.30
  schemas: onnxruntime-1.31
  sparse_weights: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64, bfloat16,
    float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz]
  faults: [float64-integer-matmul, relu-clip, pad-max-pool, pad-average-pool, pad-unpadded-pool, cast-layer-norm,
    cast-contrib-norm, per-axis-matmul]
operators:
  Attention:
    - {opsets: [23, 23], input0: [float16], input2: [float16], input3: [uint8, int8, uint16, int16, int32, int64, float64, uint32, uint64, bfloat16], attributes: {is_causal: [0]}, required: [input3], widens: false}
    - {opsets: [23, 23], input0: [float32], input2: [float32], input3: [uint8, int8, uint16, int16, int32, int64, float16, float64, uint32, uint64, bfloat16], attributes: {is_causal: [0]}, required: [input3], widens: false}
    - {opsets: [23, 23], input0: [float64], input2: [float64], input3: [uint8, int8, uint16, int16, int32, int64, float16, float64, uint32, uint64, bfloat16], attributes: {is_causal: [0]}, required: [input3], widens: false}
    - {opsets: [23, 2147483647], input0: [float16], input2: [float16], input3: [float32, bool, float16], widens: false}
    - {opsets: [23, 2147483647], input0: [float32], input2: [float32], input3: [float32, bool], widens: false}
    - {opsets: [23, 2147483647], input0: [float64], input2: [float64], input3: [float32, bool], widens: false}
    - {opsets: [24, 2147483647], input0: [float16], input2: [float16], input3: [uint8, int8, int32, int64, float64, uint32, uint64], input6: [], attributes: {is_causal: [0]}, required: [input3], widens: false}
    - {opsets: [24, 2147483647], input0: [float32], input2: [float32], input3: [uint8, int8, int32, int64, float16, float64, uint32, uint64], input6: [], attributes: {is_causal: [0]}, required: [input3], widens: false}
    - {opsets: [24, 2147483647], input0: [float64], input2: [float64], input3: [uint8, int8, int32, int64, float16, float64, uint32, uint64], input6: [], attributes: {is_causal: [0]}, required: [input3], widens: false}
    - {opsets: [23, 2147483647], attributes: {scale: {max: 0}}, refused: "remove scale, or make it positive"}
    - {opsets: [23, 2147483647], output3: [float32, float16], attributes: {qk_matmul_output_mode: {not: {min: -1, max: 3}}}, refused: "use 0, 1, 2 or 3"}
  DequantizeLinear:
    - {opsets: [10, 18], input0: [uint8, int8, int32]}
    - {opsets: [19, 20], input0: [uint8, int8, int32, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz], input1: [float32, float16]}
    - {opsets: [21, 24], input0: [uint8, int8, uint16, int16, int32, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4], input1: [float32, float16]}
    - {opsets: [25, 2147483647], input0: [uint8, int8, uint16, int16, int32, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4, uint2, int2], input1: [float32, float16]}
    - {opsets: [19, 2147483647], input2: {types: [float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz], holds: {not: [0]}}, refused: "quantize again with a zero point of 0"}
    - {opsets: [21, 2147483647], input1: {rank: [0, 1], elements: [1]}, attributes: {block_size: {min: 1}}, refused: "remove block_size, since one scale serves the whole tensor"}
  PRelu:
    - {opsets: [7, 15], input0: [float32]}
    - {opsets: [16, 18], input0: [float32, int32, int64, float16, float64, uint32], widens: false}
    - {opsets: [19, 2147483647], input0: [float32]}
  Where:
    - {opsets: [9, 2147483647], input1: [float32, uint8, int8, int32, int64, string, float64, uint32]}
  com.microsoft.BranchwiseRMSNorm:
    - {opsets: [1, 2147483647], known: false}
  com.microsoft.DynamicSparseAttention:
    - {opsets: [1, 2147483647], known: false}
  com.microsoft.GatherBlockQuantized:
    - {opsets: [1, 2147483647], input0: [uint8, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4, float4e2m1], input1: [int32, int64], input2: [float32, float16]}
    - {opsets: [1, 2147483647], attributes: {block_size: {not: [16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768, 65536]}}, refused: "quantize again with block_size=32"}
  com.microsoft.HyperConnectionPostMix:
    - {opsets: [1, 2147483647], known: false}
  com.microsoft.HyperConnectionPreMix:
    - {opsets: [1, 2147483647], known: false}
  com.microsoft.PackedSparseAttentionIndexer:
    - {opsets: [1, 2147483647], known: false}
  com.microsoft.ScaledSiLU:
    - {opsets: [1, 2147483647], known: false}
  com.microsoft.SparseAttentionIndexer:
    - {opsets: [1, 2147483647], known: false}
  com.microsoft.SparsePagedAttention:
    - {opsets: [1, 2147483647], known: false}
  com.microsoft.VarlenNGramHashMapping:
    - {opsets: [1, 2147483647], known: false}
