# Written by tools/generate/targets.py. Do not edit.
extends: onnxruntime-cpu-1.26
name: onnxruntime-cpu-1.27
runtime:
  version: ONNX Runtime 1.27.0
  evidence: probed, starting from the registries of 1.26 and 1.30
  schemas: onnxruntime-1.27
  interface_containers: ['map<int64,float32|int64|string|float64>', 'map<string,float32|int64|string|float64>',
    optional<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64|bfloat16|float8e4m3fn|float8e4m3fnuz|float8e5m2|float8e5m2fnuz|uint4|int4|float8e8m0|uint2|int2>,
    optional<sequence<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64|bfloat16|float8e4m3fn|float8e4m3fnuz|float8e5m2|float8e5m2fnuz|uint4|int4|float8e8m0|uint2|int2>>,
    sequence<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64|bfloat16|float8e4m3fn|float8e4m3fnuz|float8e5m2|float8e5m2fnuz|uint4|int4|float8e8m0|uint2|int2>,
    'sequence<map<int64,float32>>', 'sequence<map<string,float32>>']
  sparse_weights: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64, bfloat16,
    float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, float8e8m0]
  faults: [float16-norm, float16-weight-input, float16-castlike, float64-silu, float64-integer-matmul, relu-clip,
    pad-max-pool, pad-average-pool, pad-unpadded-pool, computed-exponent, cast-layer-norm, cast-contrib-norm,
    per-axis-matmul]
dtypes:
  supported: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64,
    bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4, float4e2m1, float8e8m0, uint2,
    int2]
  only:
    float8e8m0: null
operators:
  Attention:
    - {opsets: [23, 23], input0: [float32], input2: [float32], input3: [uint8, int8, uint16, int16, int32, int64, float16, float64, uint32, uint64, bfloat16], attributes: {is_causal: [0]}, required: [input3], widens: false}
    - {opsets: [23, 23], input0: [float64], input2: [float64], input3: [uint8, int8, uint16, int16, int32, int64, float16, float64, uint32, uint64, bfloat16], attributes: {is_causal: [0]}, required: [input3], widens: false}
    - {opsets: [23, 2147483647], input0: [float16], input2: [float16], input3: [bool, float16], widens: false}
    - {opsets: [23, 2147483647], input0: [float32], input2: [float32], input3: [float32, bool], widens: false}
    - {opsets: [23, 2147483647], input0: [float64], input2: [float64], input3: [float32, bool], widens: false}
    - {opsets: [24, 2147483647], input0: [float32], input2: [float32], input3: [uint8, int8, int32, int64, float16, float64, uint32, uint64], input6: [], attributes: {is_causal: [0]}, required: [input3], widens: false}
    - {opsets: [24, 2147483647], input0: [float64], input2: [float64], input3: [uint8, int8, int32, int64, float16, float64, uint32, uint64], input6: [], attributes: {is_causal: [0]}, required: [input3], widens: false}
    - {opsets: [23, 2147483647], attributes: {scale: {max: 0}}, refused: "remove scale, or make it positive"}
    - {opsets: [23, 2147483647], output3: [float32, float16], attributes: {qk_matmul_output_mode: {not: {min: -1, max: 3}}}, refused: "use 0, 1, 2 or 3"}
  Cast:
    - {opsets: [6, 8], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64], output0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4, uint2, int2]}
    - {opsets: [9, 12], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64], output0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4, uint2, int2]}
    - {opsets: [13, 18], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16], output0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4, uint2, int2]}
    - {opsets: [19, 20], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz], output0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4, uint2, int2]}
    - {opsets: [21, 23], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4], output0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4, uint2, int2]}
    - {opsets: [24, 24], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4, float8e8m0], output0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4, float8e8m0, uint2, int2]}
    - {opsets: [25, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4, float8e8m0, uint2, int2], output0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4, float8e8m0, uint2, int2]}
  CastLike:
    - {opsets: [15, 22], widens: false}
    - {opsets: [23, 23], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4], input1: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4], widens: false}
    - {opsets: [24, 24], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4, float8e8m0], input1: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4, float8e8m0], widens: false}
    - {opsets: [25, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4, float8e8m0, uint2, int2], input1: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4, float8e8m0, uint2, int2], widens: false}
  QLinearConv:
    - {opsets: [10, 2147483647], input0: [int8], input3: [int8], input7: [int8]}
    - {opsets: [10, 2147483647], input0: [uint8], input3: [uint8, int8], input7: [uint8]}
    - {opsets: [10, 2147483647], attributes: {auto_pad: [SAME_UPPER, SAME_LOWER], dilations: {not: [[1], [1, 1], [1, 1, 1], [1, 1, 1, 1]]}}, refused: "remove auto_pad, and state the padding in pads"}
  com.microsoft.GatherBlockQuantized:
    - {opsets: [1, 2147483647], input0: [uint8, uint4, int4], input1: [int32, int64], input2: [float32, float16]}
    - {opsets: [1, 2147483647], attributes: {block_size: {not: [16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768, 65536]}}, refused: "quantize again with block_size=32"}
  com.microsoft.MatMulNBits:
    - {opsets: [1, 2147483647], input0: [float16], input3: [uint8, float16]}
    - {opsets: [1, 2147483647], input0: [float32], input3: [float32, uint8]}
    - {opsets: [1, 2147483647], attributes: {bits: [1, 3, 5, 6, 7]}, refused: "quantize again with bits=4"}
    - {opsets: [1, 2147483647], attributes: {block_size: {not: [16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768, 65536]}}, refused: "quantize again with block_size=32"}
    - {opsets: [1, 2147483647], attributes: {block_size: {min: 512}}, refused: "quantize again with block_size=32; over 256, it fails or computes wrongly"}
    - {opsets: [1, 2147483647], input2: {rank: {min: 3}}, refused: "give it a row for each of the N columns"}
    - {opsets: [1, 2147483647], input3: {rank: {min: 3}}, refused: "give it a row for each of the N columns"}
    - {opsets: [1, 2147483647], input1: {rank: [1, 2]}, attributes: {bits: [2, 8]}, refused: "reshape it to [N, blocks, bytes of a block]"}
    - {opsets: [1, 2147483647], input3: [float32, float16], attributes: {bits: [8]}, refused: "quantize again with packed zero points"}
    - {opsets: [1, 2147483647], input4: [int32], attributes: {bits: [8]}, refused: "quantize again without reordering the rows"}
  com.microsoft.QLinearConv:
    - {opsets: [1, 2147483647], input0: [int8], input3: [int8], input7: [int8]}
    - {opsets: [1, 2147483647], input0: [uint8], input3: [uint8, int8], input7: [uint8]}
  com.microsoft.QMoE:
    - {opsets: [1, 2147483647], input0: [float16], input2: [uint8], input3: [float16], input6: [float16], input9: [float16], input19: [float16], input20: [float16]}
    - {opsets: [1, 2147483647], input0: [float32], input2: [uint8], input3: [float32], input6: [float32], input9: [float32], input19: [float32], input20: [float32]}
