# Written by tools/generate/targets.py. Do not edit.
extends: onnxruntime-cpu-1.18
name: onnxruntime-cpu-1.19
runtime:
  version: ONNX Runtime 1.19.2
  schemas: onnxruntime-1.19
  memory: [fusion, reuse, repacking, einsum-product, scores, group-scores, integer-columns, transposed-columns, gates,
    unpacked-weights]
  interface_containers: ['map<int64,float32|int64|string|float64>', 'map<string,float32|int64|string|float64>',
    optional<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64|bfloat16|float8e4m3fn|float8e4m3fnuz|float8e5m2|float8e5m2fnuz|uint4|int4>,
    optional<sequence<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64|bfloat16|float8e4m3fn|float8e4m3fnuz|float8e5m2|float8e5m2fnuz|uint4|int4>>,
    sequence<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64|bfloat16|float8e4m3fn|float8e4m3fnuz|float8e5m2|float8e5m2fnuz|uint4|int4>,
    'sequence<map<int64,float32>>', 'sequence<map<string,float32>>']
  faults: [float16-castlike, float64-silu, float64-integer-matmul, relu-clip, pad-max-pool, pad-average-pool,
    computed-exponent, empty-operand, cast-contrib-norm, per-axis-matmul]
dtypes:
  supported: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64,
    bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4]
  only:
    uint4: null
    int4: null
operators:
  Clip:
    - {opsets: [6, 11], input0: [float32]}
    - {opsets: [12, 12], input0: [float32, uint8, int8, int32, int64, float16, float64, uint32, uint64]}
    - {opsets: [13, 2147483647], input0: [float32, uint8, int8, int32, int64, float16, float64, uint32, uint64], widens: false}
    - {opsets: [13, 2147483647], input0: [uint16, int16, bfloat16], input1: [], input2: [], widens: false}
  DequantizeLinear:
    - {opsets: [10, 18], input0: [uint8, int8, int32]}
    - {opsets: [19, 20], input0: [uint8, int8, int32, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz], input1: [float32, float16]}
    - {opsets: [21, 2147483647], input0: [uint8, int8, uint16, int16, int32, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4], input1: [float32, float16]}
    - {opsets: [10, 2147483647], input2: {types: [int32], holds: {not: [0]}}, refused: "subtract the zero point from the data"}
    - {opsets: [19, 2147483647], input2: {types: [float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz], holds: {not: [0]}}, refused: "quantize again with a zero point of 0"}
    - {opsets: [21, 2147483647], input1: {rank: [0, 1], elements: [1]}, attributes: {block_size: {min: 1}}, refused: "remove block_size, since one scale serves the whole tensor"}
  QuantizeLinear:
    - {opsets: [10, 18], input0: [float32], input2: [int8], output0: [int8]}
    - {opsets: [10, 18], input0: [float32], input2: [uint8], output0: [uint8]}
    - {opsets: [19, 2147483647], input0: [float32, float16], input2: [float8e4m3fn], output0: [float8e4m3fn]}
    - {opsets: [19, 2147483647], input0: [float32, float16], input2: [float8e4m3fnuz], output0: [float8e4m3fnuz]}
    - {opsets: [19, 2147483647], input0: [float32, float16], input2: [float8e5m2], output0: [float8e5m2]}
    - {opsets: [19, 2147483647], input0: [float32, float16], input2: [float8e5m2fnuz], output0: [float8e5m2fnuz]}
    - {opsets: [19, 2147483647], input0: [float32, float16], input2: [int8], output0: [int8]}
    - {opsets: [19, 2147483647], input0: [float32, float16], input2: [uint8], output0: [uint8]}
    - {opsets: [21, 2147483647], input0: [float32, float16], input2: [int16], output0: [int16]}
    - {opsets: [21, 2147483647], input0: [float32, float16], input2: [int4], output0: [int4]}
    - {opsets: [21, 2147483647], input0: [float32, float16], input2: [uint16], output0: [uint16]}
    - {opsets: [21, 2147483647], input0: [float32, float16], input2: [uint4], output0: [uint4]}
    - {opsets: [21, 2147483647], input1: {rank: [0, 1], elements: [1]}, attributes: {block_size: {min: 1}}, refused: "remove block_size, since one scale serves the whole tensor"}
  Transpose:
    - {opsets: [1, 12], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64]}
    - {opsets: [13, 20], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16]}
    - {opsets: [21, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4]}
  Trilu:
    - {opsets: [14, 2147483647], input0: [float32, int64, bool, float64]}
  com.microsoft.DequantizeLinear:
    - {opsets: [1, 2147483647], input0: [uint8, int8, uint16, int16, int32, uint4, int4], input1: [float32]}
    - {opsets: [1, 2147483647], input2: {types: [int32], holds: {not: [0]}}, refused: "subtract the zero point from the data"}
  com.microsoft.QuantizeLinear:
    - {opsets: [1, 2147483647], input0: [float32], input2: [int16], output0: [int16]}
    - {opsets: [1, 2147483647], input0: [float32], input2: [int4], output0: [int4]}
    - {opsets: [1, 2147483647], input0: [float32], input2: [int8], output0: [int8]}
    - {opsets: [1, 2147483647], input0: [float32], input2: [uint16], output0: [uint16]}
    - {opsets: [1, 2147483647], input0: [float32], input2: [uint4], output0: [uint4]}
    - {opsets: [1, 2147483647], input0: [float32], input2: [uint8], output0: [uint8]}
  com.microsoft.SparseAttention:
    - {opsets: [1, 2147483647], input0: [float32]}
