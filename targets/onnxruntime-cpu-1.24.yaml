# Written by tools/generate/targets.py. Do not edit.
extends: onnxruntime-cpu-1.23
name: onnxruntime-cpu-1.24
runtime:
  version: ONNX Runtime 1.24.2
  evidence: read from its kernel registry, and run against the runtime
  schemas: onnxruntime-1.24
  refuses: [function-import, repeated-node-name, node-order, input-as-output, outer-output, untyped-body,
    dropped-outputs, uncalled-signature, default-domain-call, weight-shape, missing-dtype, untyped-input, external-key,
    short-mask, static-shape-conflict, pad-over-kernel, idle-saturate, scalar-fill, scalar-list, scale-shape,
    outer-resize]
  interface_containers: ['map<int64,float32|int64|string|float64>', 'map<string,float32|int64|string|float64>',
    optional<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64|bfloat16|float8e4m3fn|float8e4m3fnuz|float8e5m2|float8e5m2fnuz|uint4|int4|uint2|int2>,
    optional<sequence<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64|bfloat16|float8e4m3fn|float8e4m3fnuz|float8e5m2|float8e5m2fnuz|uint4|int4|uint2|int2>>,
    sequence<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64|bfloat16|float8e4m3fn|float8e4m3fnuz|float8e5m2|float8e5m2fnuz|uint4|int4|uint2|int2>,
    'sequence<map<int64,float32>>', 'sequence<map<string,float32>>']
dtypes:
  supported: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64,
    bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4, float4e2m1, uint2, int2]
  only:
    float8e8m0: [unused]
    float4e2m1: null
limits:
  ir_version: 13
  opsets:
    ai.onnx: [1, 25]
    com.ms.internal.nhwc: [1, 25]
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
    - {opsets: [23, 2147483647], input3: [float16, bool], output3: [float16], attributes: {qk_matmul_output_mode: []}, refused: "cast its operands to float32, and its results back"}
    - {opsets: [23, 2147483647], input3: [float16, bool], output3: [float16], attributes: {qk_matmul_output_mode: [0]}, refused: "cast its operands to float32, and its results back"}
    - {opsets: [23, 2147483647], output3: [float16], attributes: {qk_matmul_output_mode: [], is_causal: [1]}, refused: "cast its operands to float32, and its results back"}
    - {opsets: [23, 2147483647], output3: [float16], attributes: {qk_matmul_output_mode: [0], is_causal: [1]}, refused: "cast its operands to float32, and its results back"}
    - {opsets: [23, 2147483647], output3: [float32, float16], attributes: {qk_matmul_output_mode: {not: {min: -1, max: 3}}}, refused: "use 0, 1, 2 or 3"}
  Bernoulli:
    - {opsets: [15, 21], output0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4, uint2, int2], widens: false}
  BlackmanWindow:
    - {opsets: [17, 18], output0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4, uint2, int2], widens: false}
    - {opsets: [19, 2147483647], input0: [int32, int64], output0: [float32, uint8, int8, uint16, int16, int32, int64, float64, uint32, uint64]}
  Cast:
    - {opsets: [6, 8], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64], output0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4, uint2, int2]}
    - {opsets: [9, 12], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64], output0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4, uint2, int2]}
    - {opsets: [13, 18], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16], output0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4, uint2, int2]}
    - {opsets: [19, 20], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz], output0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4, uint2, int2]}
    - {opsets: [21, 24], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4], output0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4, uint2, int2]}
    - {opsets: [25, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4, uint2, int2], output0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4, uint2, int2]}
  CastLike:
    - {opsets: [15, 22], widens: false}
    - {opsets: [23, 24], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4], input1: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4], widens: false}
    - {opsets: [25, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4, uint2, int2], input1: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4, uint2, int2], widens: false}
  ConvInteger:
    - {opsets: [10, 2147483647], input0: [uint8, int8], input1: [uint8, int8]}
    - {opsets: [10, 2147483647], attributes: {auto_pad: [SAME_UPPER, SAME_LOWER], dilations: {not: [[1], [1, 1], [1, 1, 1], [1, 1, 1, 1]]}}, refused: "remove auto_pad, and state the padding in pads"}
    - {opsets: [10, 2147483647], input3: {elements: {min: 2}}, refused: "quantize the weight as a whole, with one scale and one zero point"}
  DequantizeLinear:
    - {opsets: [10, 18], input0: [uint8, int8, int32]}
    - {opsets: [19, 20], input0: [uint8, int8, int32, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz], input1: [float32, float16]}
    - {opsets: [21, 24], input0: [uint8, int8, uint16, int16, int32, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4], input1: [float32, float16]}
    - {opsets: [25, 2147483647], input0: [uint8, int8, uint16, int16, int32, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4, uint2, int2], input1: [float32, float16]}
    - {opsets: [19, 2147483647], input2: {types: [float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz], holds: {not: [0]}}, refused: "quantize again with a zero point of 0"}
    - {opsets: [23, 2147483647], input1: [float32], output0: [float16], refused: "remove output_dtype, and cast the result"}
    - {opsets: [23, 2147483647], input1: [float16], output0: [float32], refused: "remove output_dtype, and cast the result"}
    - {opsets: [21, 2147483647], input1: {rank: [0, 1], elements: [1]}, attributes: {block_size: {min: 1}}, refused: "remove block_size, since one scale serves the whole tensor"}
  HammingWindow:
    - {opsets: [17, 18], output0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4, uint2, int2], widens: false}
    - {opsets: [19, 2147483647], input0: [int32, int64], output0: [float32, uint8, int8, uint16, int16, int32, int64, float64, uint32, uint64]}
  HannWindow:
    - {opsets: [17, 18], output0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4, uint2, int2], widens: false}
    - {opsets: [19, 2147483647], input0: [int32, int64], output0: [float32, uint8, int8, uint16, int16, int32, int64, float64, uint32, uint64]}
  MatMulInteger:
    - {opsets: [10, 2147483647], input0: [uint8, int8], input1: [uint8, int8]}
    - {opsets: [10, 2147483647], input2: {elements: {min: 2}}, refused: "quantize input 'A' as a whole, with one scale and one zero point"}
  Max:
    - {opsets: [6, 7], input0: [float32]}
    - {opsets: [8, 11], input0: [float32, float64]}
    - {opsets: [12, 2147483647], input0: [float32, uint8, int8, int32, int64, float16, float64, uint32, uint64]}
  Min:
    - {opsets: [6, 7], input0: [float32]}
    - {opsets: [8, 11], input0: [float32, float64]}
    - {opsets: [12, 2147483647], input0: [float32, uint8, int8, int32, int64, float16, float64, uint32, uint64]}
  QuantizeLinear:
    - {opsets: [10, 18], input0: [float32], input2: [int8], output0: [int8]}
    - {opsets: [10, 18], input0: [float32], input2: [uint8], output0: [uint8]}
    - {opsets: [19, 22], input0: [float32, float16], input2: [float8e4m3fn], output0: [float8e4m3fn]}
    - {opsets: [19, 22], input0: [float32, float16], input2: [float8e4m3fnuz], output0: [float8e4m3fnuz]}
    - {opsets: [19, 22], input0: [float32, float16], input2: [float8e5m2], output0: [float8e5m2]}
    - {opsets: [19, 22], input0: [float32, float16], input2: [float8e5m2fnuz], output0: [float8e5m2fnuz]}
    - {opsets: [19, 22], input0: [float32, float16], input2: [int8], output0: [int8]}
    - {opsets: [19, 22], input0: [float32, float16], input2: [uint8], output0: [uint8]}
    - {opsets: [21, 22], input0: [float32, float16], input2: [int16], output0: [int16]}
    - {opsets: [21, 22], input0: [float32, float16], input2: [int4], output0: [int4]}
    - {opsets: [21, 22], input0: [float32, float16], input2: [uint16], output0: [uint16]}
    - {opsets: [21, 22], input0: [float32, float16], input2: [uint4], output0: [uint4]}
    - {opsets: [23, 2147483647], input0: [float32, float16], input1: [float32, float16], input2: [float8e4m3fn], output0: [float8e4m3fn]}
    - {opsets: [23, 2147483647], input0: [float32, float16], input1: [float32, float16], input2: [float8e4m3fnuz], output0: [float8e4m3fnuz]}
    - {opsets: [23, 2147483647], input0: [float32, float16], input1: [float32, float16], input2: [float8e5m2], output0: [float8e5m2]}
    - {opsets: [23, 2147483647], input0: [float32, float16], input1: [float32, float16], input2: [float8e5m2fnuz], output0: [float8e5m2fnuz]}
    - {opsets: [23, 2147483647], input0: [float32, float16], input1: [float32, float16], input2: [int16], output0: [int16]}
    - {opsets: [23, 2147483647], input0: [float32, float16], input1: [float32, float16], input2: [int4], output0: [int4]}
    - {opsets: [23, 2147483647], input0: [float32, float16], input1: [float32, float16], input2: [int8], output0: [int8]}
    - {opsets: [23, 2147483647], input0: [float32, float16], input1: [float32, float16], input2: [uint16], output0: [uint16]}
    - {opsets: [23, 2147483647], input0: [float32, float16], input1: [float32, float16], input2: [uint4], output0: [uint4]}
    - {opsets: [23, 2147483647], input0: [float32, float16], input1: [float32, float16], input2: [uint8], output0: [uint8]}
    - {opsets: [25, 2147483647], input0: [float32, float16], input1: [float32, float16], input2: [int2], output0: [int2]}
    - {opsets: [25, 2147483647], input0: [float32, float16], input1: [float32, float16], input2: [uint2], output0: [uint2]}
    - {opsets: [23, 2147483647], input0: [float32], input1: [float16], refused: "give the scale the dtype of the input"}
    - {opsets: [23, 2147483647], input0: [float16], input1: [float32], refused: "give the scale the dtype of the input"}
    - {opsets: [21, 2147483647], input1: {rank: [0, 1], elements: [1]}, attributes: {block_size: {min: 1}}, refused: "remove block_size, since one scale serves the whole tensor"}
  RotaryEmbedding:
    - {opsets: [23, 2147483647], input0: [float32, float16]}
  Swish:
    - {opsets: [24, 24], input0: [float32, float16, float64], widens: false}
  Transpose:
    - {opsets: [1, 12], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64]}
    - {opsets: [13, 20], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16]}
    - {opsets: [21, 24], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4]}
    - {opsets: [25, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4, uint2, int2]}
  com.microsoft.DequantizeLinear:
    - {opsets: [1, 2147483647], input0: [uint8, int8, uint16, int16, int32, uint4, int4], input1: [float32]}
  com.microsoft.MatMulNBits:
    - {opsets: [1, 2147483647], input0: [float16], input3: [uint8, float16]}
    - {opsets: [1, 2147483647], input0: [float32], input3: [float32, uint8]}
    - {opsets: [1, 2147483647], attributes: {bits: [1, 3, 5, 6, 7]}, refused: "quantize again with bits=4"}
    - {opsets: [1, 2147483647], attributes: {block_size: {not: [16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768, 65536]}}, refused: "quantize again with block_size=32"}
    - {opsets: [1, 2147483647], attributes: {block_size: {min: 512}}, refused: "quantize again with block_size=32; over 256, it fails or computes wrongly"}
    - {opsets: [1, 2147483647], input2: {rank: {min: 3}}, refused: "give it a row for each of the N columns"}
    - {opsets: [1, 2147483647], input3: {rank: {min: 3}}, refused: "give it a row for each of the N columns"}
    - {opsets: [1, 2147483647], input1: {rank: [1, 2]}, attributes: {bits: [2, 8]}, refused: "reshape it to [N, blocks, bytes of a block]"}
    - {opsets: [1, 2147483647], input3: [float32, float16], attributes: {bits: [2, 8]}, refused: "quantize again with packed zero points"}
    - {opsets: [1, 2147483647], input4: [int32], attributes: {bits: [2, 8]}, refused: "quantize again without reordering the rows"}
