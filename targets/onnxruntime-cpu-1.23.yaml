# Written by tools/generate/targets.py. Do not edit.
extends: onnxruntime-cpu-1.22
name: onnxruntime-cpu-1.23
runtime:
  version: ONNX Runtime 1.23.2
  evidence: probed, starting from the registries of 1.22 and 1.24
  schemas: onnxruntime-1.23
  faults: [float16-norm, float16-weight-input, float16-castlike, float64-silu, float64-integer-matmul, relu-clip,
    pad-max-pool, pad-average-pool, pad-unpadded-pool, computed-exponent, empty-operand, cast-layer-norm,
    cast-contrib-norm, per-axis-matmul]
dtypes:
  only:
    float4e2m1: [unused]
limits:
  ir_version: 11
  opsets:
    ai.onnx: [1, 23]
    com.ms.internal.nhwc: [1, 23]
operators:
  Attention:
    - {opsets: [23, 2147483647], input0: [float16], input2: [float16], input3: [bool, float16], widens: false}
    - {opsets: [23, 2147483647], input0: [float32], input2: [float32], input3: [float32, bool], widens: false}
    - {opsets: [23, 2147483647], input0: [float64], input2: [float64], input3: [float32, bool], widens: false}
    - {opsets: [23, 2147483647], attributes: {scale: {max: 0}}, refused: "remove scale, or make it positive"}
    - {opsets: [23, 2147483647], input3: [float16, bool], output3: [float16], attributes: {qk_matmul_output_mode: []}, refused: "cast its operands to float32, and its results back"}
    - {opsets: [23, 2147483647], input3: [float16, bool], output3: [float16], attributes: {qk_matmul_output_mode: [0]}, refused: "cast its operands to float32, and its results back"}
    - {opsets: [23, 2147483647], output3: [float16], attributes: {qk_matmul_output_mode: [], is_causal: [1]}, refused: "cast its operands to float32, and its results back"}
    - {opsets: [23, 2147483647], output3: [float16], attributes: {qk_matmul_output_mode: [0], is_causal: [1]}, refused: "cast its operands to float32, and its results back"}
    - {opsets: [23, 2147483647], output3: [float32, float16], attributes: {qk_matmul_output_mode: {not: {min: -1, max: 3}}}, refused: "use 0, 1, 2 or 3"}
  Bernoulli:
    - {opsets: [15, 21], output0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4], widens: false}
  BlackmanWindow:
    - {opsets: [17, 18], output0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4], widens: false}
    - {opsets: [19, 2147483647], input0: [int32, int64], output0: [float32, uint8, int8, uint16, int16, int32, int64, float64, uint32, uint64]}
  Cast:
    - {opsets: [6, 8], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64], output0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4, uint2, int2]}
    - {opsets: [9, 12], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64], output0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4, uint2, int2]}
    - {opsets: [13, 18], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16], output0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4, uint2, int2]}
    - {opsets: [19, 20], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz], output0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4, uint2, int2]}
    - {opsets: [21, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4], output0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4, uint2, int2]}
  CastLike:
    - {opsets: [15, 22], widens: false}
    - {opsets: [23, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4], input1: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4], widens: false}
  DequantizeLinear:
    - {opsets: [10, 18], input0: [uint8, int8, int32]}
    - {opsets: [19, 20], input0: [uint8, int8, int32, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz], input1: [float32, float16]}
    - {opsets: [21, 2147483647], input0: [uint8, int8, uint16, int16, int32, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4], input1: [float32, float16]}
    - {opsets: [10, 2147483647], input2: {types: [int32], holds: {not: [0]}}, refused: "subtract the zero point from the data"}
    - {opsets: [19, 2147483647], input2: {types: [float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz], holds: {not: [0]}}, refused: "quantize again with a zero point of 0"}
    - {opsets: [23, 2147483647], input1: [float32], output0: [float16], refused: "remove output_dtype, and cast the result"}
    - {opsets: [23, 2147483647], input1: [float16], output0: [float32], refused: "remove output_dtype, and cast the result"}
    - {opsets: [21, 2147483647], input1: {rank: [0, 1], elements: [1]}, attributes: {block_size: {min: 1}}, refused: "remove block_size, since one scale serves the whole tensor"}
  HammingWindow:
    - {opsets: [17, 18], output0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4], widens: false}
    - {opsets: [19, 2147483647], input0: [int32, int64], output0: [float32, uint8, int8, uint16, int16, int32, int64, float64, uint32, uint64]}
  HannWindow:
    - {opsets: [17, 18], output0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4], widens: false}
    - {opsets: [19, 2147483647], input0: [int32, int64], output0: [float32, uint8, int8, uint16, int16, int32, int64, float64, uint32, uint64]}
  MemcpyFromHost:
    - {opsets: [1, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, sequence<float32|uint8|int8|uint16|int16|int32|int64|bool|float16|float64|uint32|uint64|bfloat16>]}
  MemcpyToHost:
    - {opsets: [1, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, sequence<float32|uint8|int8|uint16|int16|int32|int64|bool|float16|float64|uint32|uint64|bfloat16>]}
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
    - {opsets: [21, 2147483647], input1: {rank: [0, 1], elements: [1]}, attributes: {block_size: {min: 1}}, refused: "remove block_size, since one scale serves the whole tensor"}
  RMSNormalization:
    - {opsets: [23, 2147483647], input0: [float16], input1: [float16], widens: false}
    - {opsets: [23, 2147483647], input0: [float32], input1: [float32], widens: false}
    - {opsets: [23, 2147483647], input0: [float64], input1: [float64], widens: false}
  RotaryEmbedding:
    - {opsets: [23, 2147483647], input0: [float32, float16]}
    - {opsets: [23, 2147483647], attributes: {rotary_embedding_dim: {min: 1}, num_heads: []}, refused: "set num_heads to the number of heads in input 'X'"}
  SplitToSequence:
    - {opsets: [11, 2147483647], input0: [float32, int32, int64, string, bool, float16, float64], input1: [int32, int64], output0: [sequence<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64|bfloat16>]}
  com.microsoft.GatherBlockQuantized:
    - {opsets: [1, 2147483647], input0: [uint8, uint4, int4], input1: [int32, int64], input2: [float32, float16]}
    - {opsets: [1, 2147483647], attributes: {block_size: {not: [16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768, 65536]}}, refused: "quantize again with block_size=32"}
    - {opsets: [1, 2147483647], attributes: {bits: [2]}, refused: "quantize again with bits=4"}
  com.microsoft.MatMulNBits:
    - {opsets: [1, 2147483647], input0: [float16], input3: [uint8, float16]}
    - {opsets: [1, 2147483647], input0: [float32], input3: [float32, uint8]}
    - {opsets: [1, 2147483647], attributes: {bits: [1, 2, 3, 5, 6, 7]}, refused: "quantize again with bits=4"}
    - {opsets: [1, 2147483647], attributes: {block_size: {not: [16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768, 65536]}}, refused: "quantize again with block_size=32"}
    - {opsets: [1, 2147483647], attributes: {block_size: {min: 512}}, refused: "quantize again with block_size=32; over 256, it fails or computes wrongly"}
    - {opsets: [1, 2147483647], input2: {rank: {min: 3}}, refused: "give it a row for each of the N columns"}
    - {opsets: [1, 2147483647], input3: {rank: {min: 3}}, refused: "give it a row for each of the N columns"}
    - {opsets: [1, 2147483647], input1: {rank: [1, 2]}, attributes: {bits: [8]}, refused: "reshape it to [N, blocks, bytes of a block]"}
    - {opsets: [1, 2147483647], input3: [float32, float16], attributes: {bits: [8]}, refused: "quantize again with packed zero points"}
    - {opsets: [1, 2147483647], input4: [int32], attributes: {bits: [8]}, refused: "quantize again without reordering the rows"}
  com.microsoft.MoE:
    - {opsets: [1, 2147483647], input0: [float32]}
  com.microsoft.QMoE:
    - {opsets: [1, 2147483647], input0: [float16], input3: [float16]}
    - {opsets: [1, 2147483647], input0: [float32], input3: [float32]}
